import { quoted } from '../../core/errors.js';
import { InputError, type Font } from '../../index.js';
import { readInput } from '../../runtime/files.js';

/** TrueType or OpenType. Of a collection, the first. */
export async function readFont(name: string): Promise<Font> {
  const [bytes, fontkit] = await Promise.all([readInput(name), import('fontkit')]);
  // The tables are read as they are needed, so damage may only show later.
  const guarded = <T>(action: () => T): T => {
    try {
      return action();
    } catch {
      throw new InputError(`${quoted(name)} is no TrueType or OpenType font, or is damaged; give another`);
    }
  };
  const opened = guarded(() => fontkit.create(bytes)) as unknown as Font & { fonts?: Font[] };
  const font = opened.fonts?.[0] ?? opened;
  const layout = (text: string) => {
    const { glyphs, positions } = font.layout(text);
    return { positions, glyphs: glyphs.map(({ id, codePoints, path }) => ({ id, codePoints, path })) };
  };
  return { unitsPerEm: guarded(() => font.unitsPerEm), layout: (text) => guarded(() => layout(text)) };
}

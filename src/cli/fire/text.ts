import { textFits } from '../../core/fire/index.js';
import { clamp } from '../../core/math.js';
import { InputError, textSource } from '../../index.js';
import { readInput } from '../../runtime/files.js';
import { readFont } from './font.js';
import { sourceContent, type Content } from './source.js';

export async function textContent(given: string, fontFile: string | undefined): Promise<Content> {
  const text = given === '-' ? new TextDecoder().decode(await readInput('-')).trim() : given.replaceAll('\\n', '\n');
  const font = fontFile === undefined ? undefined : await readFont(fontFile);
  const lines = text.split('\n');
  const longest = Math.max(...lines.map(({ length }) => length));
  const inputs = [...(given === '-' ? [given] : []), ...(fontFile ? [fontFile] : [])];
  const content = sourceContent(
    textSource(text, { font }),
    inputs,
    clamp((longest + 1) / (2 * lines.length + 1), 1, 4),
  );
  return {
    ...content,
    sceneFor(settings, target) {
      const { cells, pixels, isExact } = target.view.layout;
      if (textFits(text, pixels, { font })) return content.sceneFor(settings, target);
      const { width, height } = isExact ? pixels : cells;
      throw new InputError(`the text cannot be read at ${width}x${height}; shorten it, or make the picture larger`);
    },
  };
}

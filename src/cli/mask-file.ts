import { InputError, quoted } from '../core/errors.js';
import { checkMaskSize, maskSource } from '../core/fire/sources/mask.js';
import type { Source } from '../core/fire/sources/source.js';
import { imageKindOf } from '../core/images/kinds.js';
import { decodePng } from '../core/images/png.js';
import type { Size } from '../core/math.js';
import { readInput } from '../runtime/files.js';
import { blamingFile } from './messages.js';

export async function readMask(name: string): Promise<{ source: Source; size: Size }> {
  const bytes = await readInput(name);
  const kind = imageKindOf(bytes) ?? (/<svg[\s>]/.test(bytes.toString('latin1', 0, 4000)) ? 'SVG' : undefined);
  if (kind === 'PNG') {
    const image = blamingFile(name, () => decodePng(bytes, checkMaskSize));
    return { source: maskSource(image), size: image };
  }
  if (kind) throw new InputError(`${quoted(name)} is an image in ${kind}; export it as a PNG, and burn that`);
  if (bytes.includes(0)) {
    throw new InputError(`${quoted(name)} is neither a PNG nor UTF-8 text; convert it to one of them`);
  }
  const text = new TextDecoder().decode(bytes);
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const width = lines.reduce((most, { length }) => Math.max(most, length), 0);
  return { source: maskSource(text), size: { width, height: 2 * lines.length } };
}

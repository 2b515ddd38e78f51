import { quoted } from '../../core/errors.js';
import { checkMaskSize } from '../../core/fire/index.js';
import { clamp } from '../../core/math.js';
import { decodePng, imageKindOf } from '../../core/raster/index.js';
import { decodeText } from '../../core/text.js';
import { InputError, maskSource, type Image, type Size } from '../../index.js';
import { readInput } from '../../runtime/files.js';
import { withFileName } from '../messages.js';
import { sourceContent, type Content } from './source.js';

export async function maskContent(name: string): Promise<Content> {
  const contentOf = (mask: string | Image, { width, height }: Size) =>
    sourceContent(maskSource(mask), [name], clamp(width / height / 1.3, 0.6, 4));
  const bytes = await readInput(name);
  const kind = imageKindOf(bytes) ?? (/<svg[\s>]/.test(bytes.toString('latin1', 0, 4000)) ? 'SVG' : undefined);
  if (kind === 'PNG') {
    const image = withFileName(name, () => decodePng(bytes, checkMaskSize));
    return contentOf(image, image);
  }
  if (kind) throw new InputError(`${quoted(name)} is an image in ${kind}; export it as a PNG, and burn that`);
  const text = decodeText(bytes);
  if (text.includes('\0')) {
    throw new InputError(`${quoted(name)} is neither a PNG nor UTF-8 text; convert it to one of them`);
  }
  const lines = text.trimEnd().split(/\r\n?|\n/);
  const width = lines.reduce((max, { length }) => Math.max(max, length), 0);
  return contentOf(text, { width, height: 2 * lines.length });
}

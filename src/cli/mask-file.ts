import { InputError, quoted } from '../core/errors.js';
import { checkMaskSize, maskSource } from '../core/fire/sources/mask.js';
import type { Source } from '../core/fire/sources/source.js';
import { imageKindOf } from '../core/images/kinds.js';
import { decodePng } from '../core/images/png.js';
import { readInput } from '../runtime/files.js';
import { blamingFile } from './messages.js';

export async function readMask(name: string): Promise<Source> {
  const bytes = await readInput(name);
  const kind = imageKindOf(bytes) ?? (/<svg[\s>]/.test(bytes.toString('latin1', 0, 4000)) ? 'SVG' : undefined);
  if (kind === 'PNG') return maskSource(blamingFile(name, () => decodePng(bytes, checkMaskSize)));
  if (kind) throw new InputError(`${quoted(name)} is an image in ${kind}; export it as a PNG, and burn that`);
  if (bytes.includes(0)) {
    throw new InputError(`${quoted(name)} is neither a PNG nor UTF-8 text; convert it to one of them`);
  }
  return maskSource(new TextDecoder().decode(bytes));
}

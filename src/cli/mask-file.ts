import { PNG } from 'pngjs';
import { InputError, quoted } from '../core/errors.js';
import { checkMaskSize, maskSource } from '../core/fire/sources/mask.js';
import type { Source } from '../core/fire/sources/source.js';
import { readInput } from '../runtime/files.js';

const PNG_SIZE_AT = 16;

export async function readMask(name: string): Promise<Source> {
  const bytes = await readInput(name);
  if (bytes.toString('latin1', 0, 4) === '\x89PNG') return maskSource(decodePng(bytes, name));
  if (bytes.includes(0)) {
    throw new InputError(`${quoted(name)} is neither a PNG nor UTF-8 text; convert it to one of them`);
  }
  return maskSource(new TextDecoder().decode(bytes));
}

function decodePng(bytes: Buffer, name: string): PNG {
  try {
    checkMaskSize({ width: bytes.readUInt32BE(PNG_SIZE_AT), height: bytes.readUInt32BE(PNG_SIZE_AT + 4) });
    return PNG.sync.read(bytes);
  } catch (error) {
    throw error instanceof InputError ? error : new InputError(`${quoted(name)} is a damaged PNG; export it again`);
  }
}

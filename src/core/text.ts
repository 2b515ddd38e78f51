import { InputError } from './errors.js';

// Node and browsers both have these, but the library is compiled with the types of neither.
declare const TextDecoder: new (encoding?: string) => { decode(bytes: Uint8Array): string };
declare const atob: (text: string) => string;

export const fromUtf8 = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** A text file: UTF-8, or UTF-16 with a byte order mark, as Windows PowerShell's `>` writes. */
export function decodeText(bytes: Uint8Array): string {
  const mark = (bytes[0] << 8) | bytes[1];
  return new TextDecoder(mark === 0xfffe ? 'utf-16le' : mark === 0xfeff ? 'utf-16be' : 'utf-8').decode(bytes);
}

export function fromBase64(text: string): Uint8Array {
  let binary: string;
  try {
    binary = atob(text);
  } catch {
    throw new InputError("the file's base64 data is damaged; export it again");
  }
  const bytes = new Uint8Array(binary.length);
  for (let at = 0; at < bytes.length; at++) bytes[at] = binary.charCodeAt(at);
  return bytes;
}

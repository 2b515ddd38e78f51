import { InputError } from './errors.js';

// Node and browsers both have these, but the library is compiled with the types of neither.
declare const TextDecoder: new () => { decode(bytes: Uint8Array): string };
declare const atob: (text: string) => string;

export const fromUtf8 = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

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

/** Up to four bytes as one little-endian word, so that one store writes them all. */
const word = (...bytes: number[]): number => bytes.reduce((bits, byte, at) => bits | (byte << (8 * at)), 0);
export const asciiWord = (text: string): number => word(...Array.from(text, (character) => character.charCodeAt(0)));

export const SPACE = 0x20;
/** Encodes text as UTF-8, in a string with one character per byte. */
export const utf8Of = (text: string): string =>
  encodeURIComponent(text).replace(/%(..)/g, (_, hex: string) => String.fromCharCode(parseInt(hex, 16)));
/** A glyph's UTF-8 bytes as one word, and their count. `glyphLength` assumes that no glyph takes two bytes. */
export const glyphWord = (glyph: string): number => asciiWord(utf8Of(glyph));
export const glyphLength = (glyph: number): number => (glyph < 0 ? 4 : glyph > 0xff ? 3 : 1);

/** "0;" to "255;". */
const DIGITS = Int32Array.from({ length: 256 }, (_, value) => asciiWord(`${value};`));
const LENGTHS = Uint8Array.from({ length: 256 }, (_, value) => `${value};`.length);

/** Writes a number from 0 to 255 and a semicolon. Returns the offset after them. */
export function writeParameter(out: DataView, at: number, value: number): number {
  out.setInt32(at, DIGITS[value], true);
  return (at + LENGTHS[value]) | 0;
}

/** Like `writeParameter`, for a whole number of any size. */
export function writeLongParameter(out: DataView, at: number, value: number): number {
  if (value < 256) return writeParameter(out, at, value);
  return writeParameter(out, writeLongParameter(out, at, (value / 10) | 0) - 1, value % 10);
}

export function writeAscii(out: DataView, at: number, text: string): number {
  for (let index = 0; index < text.length; index++) out.setUint8(at + index, text.charCodeAt(index));
  return at + text.length;
}

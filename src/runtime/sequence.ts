import fs from 'node:fs';
import path from 'node:path';
import { InputError, quoted } from '../core/errors.js';

/** `%d` or `%04d`, but not the start of a word, as in `50%discount`. */
const FRAME_NUMBER = /%0?(\d?)d(?!\p{L})/u;

export const isSequence = (name: string | undefined): boolean => FRAME_NUMBER.test(path.basename(name ?? ''));

export function numbered(pattern: string, number: number): string {
  const digits = (_: string, minDigits: string) => String(number).padStart(Number(minDigits), '0');
  return path.join(path.dirname(pattern), path.basename(pattern).replace(FRAME_NUMBER, digits));
}

/** Throws if old files match the pattern but would not be overwritten, since they would pass for new frames. */
export function refuseStaleFrames(pattern: string, frames: number): void {
  const [folder, start] = [path.dirname(pattern), path.basename(pattern).search(FRAME_NUMBER)];
  const [before, , after] = path.basename(pattern).split(FRAME_NUMBER);
  const stale = fs
    .readdirSync(folder)
    .filter((name) => name.startsWith(before) && name.endsWith(after))
    .map((name) => ({ name: path.join(folder, name), number: Number(name.slice(start, name.length - after.length)) }))
    .filter(({ name, number }) => (number === 0 || number > frames) && name === numbered(pattern, number))
    .sort((a, b) => a.number - b.number)
    .map(({ name }) => quoted(name));
  if (stale.length === 0) return;
  const which = stale.length === 1 ? `${stale[0]} is` : `${stale.length} files, ${stale[0]} to ${stale.at(-1)}, are`;
  throw new InputError(
    `${which} in the way, and would be read as frames of these ${frames}; delete them, or change -o`,
  );
}

/** Something that the user gave is wrong. The message is one line that says what to do. */
export class InputError extends Error {
  override name = 'InputError';
}

/** Spells out control and direction characters, so that a user's text cannot act on a terminal. */
export function printable(text: string): string {
  return text.replace(/[\0-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]/g, (character) => {
    const hex = character.charCodeAt(0).toString(16);
    return hex.length > 2 ? `\\u${hex}` : `\\x${hex.padStart(2, '0')}`;
  });
}

/** A user's text, made safe and short enough for a message. */
export function quoted(text: string): string {
  return `"${printable(text.length > 60 ? `${text.slice(0, 57)}...` : text)}"`;
}

/** A value of any type, for a message. */
export const shown = (value: unknown): string =>
  typeof value === 'string' ? quoted(value) : Object(value) === value ? 'an object' : String(value);

/** Returns the value if it is a number from `min` to `max`. */
export function inRange(name: string, value: number, min: number, max: number): number {
  if (typeof value === 'number' && value >= min && value <= max) return value;
  throw outOfRange(name, value, min, max);
}

function outOfRange(name: string, value: unknown, min: number, max: number): InputError {
  const bounds = max >= Number.MAX_VALUE ? (min < 0 ? '' : ` from ${min} up`) : ` from ${min} to ${max}`;
  return new InputError(`${name} must be a number${bounds}, not ${shown(value)}`);
}

/** Returns the table's entry of that name. */
export function named<T>(kind: string, table: Record<string, T>, name: string): T {
  if (typeof name === 'string' && Object.hasOwn(table, name)) return table[name];
  throw new InputError(`${kind} must be one of ${Object.keys(table).join(', ')}, not ${shown(name)}`);
}

/** Refuses anything but an object that has only these names. `what` is the function or class that takes it. */
export function checkOptions(what: string, options: unknown, names: readonly string[]): void {
  if (typeof options !== 'object' || options === null || Array.isArray(options)) {
    throw new InputError(`the options of ${what} must be an object, with any of ${names.join(', ')}`);
  }
  for (const name in options) {
    if (names.includes(name) || !Object.hasOwn(options, name)) continue;
    throw new InputError(`${quoted(name)} is no option of ${what}; use ${names.join(', ')}`);
  }
}

export function checkCallback(name: string, callback: unknown): void {
  if (callback !== undefined && typeof callback !== 'function') throw new InputError(`${name} must be a function`);
}

/** Returns the value as a boolean. Numbers are accepted too, since games often store cells as 0 and 1. */
export function checkedSwitch(name: string, value: unknown): boolean {
  if (typeof value === 'boolean' || Number.isFinite(value)) return Boolean(value);
  throw new InputError(`${name} must be true or false, not ${shown(value)}`);
}

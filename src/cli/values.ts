import { InvalidArgumentError } from 'commander';
import type { Size } from '../index.js';

// Parsers for option values. messages.ts prefixes their error messages with the option and its value.

const DECIMAL = /^[-+]?(\d+\.?\d*|\.\d+)(e[-+]?\d+)?$/i;

export const toNumber = (text: string): number => (DECIMAL.test(text.trim()) ? Number(text) : NaN);

export const decimal =
  (min: number, max: number, kind = 'a number', isOfKind = Number.isFinite) =>
  (text: string): number => {
    const value = toNumber(text);
    if (isOfKind(value) && value >= min && value <= max) return value;
    throw new InvalidArgumentError(`give ${kind} from ${min} to ${max}`);
  };

export const whole = (min: number, max: number) => decimal(min, max, 'a whole number', Number.isInteger);

const SECONDS_IN: Record<string, number> = { ms: 0.001, s: 1, sec: 1, m: 60, min: 60, h: 3600 };

/** In seconds. */
export function duration(text: string): number {
  const [, amount, unit = 's'] = /^([^]*?)(ms|s|sec|m|min|h)?$/.exec(text.trim().toLowerCase())!;
  const seconds = toNumber(amount) * SECONDS_IN[unit];
  if (seconds >= 0.001 && seconds <= 1e6) return seconds;
  throw new InvalidArgumentError('give a time such as 3s, 500ms or 2m, from 0.001 to 1000000 seconds');
}

/** What the shell's completion offers for a parser's value. */
export interface Completions {
  choices: string[];
  /** Whether it also takes a colour's name, or a list of them. */
  colors?: 'one' | 'list';
}

export type Chooser<T> = ((text: string) => T) & Completions;

export function oneOf<T extends string>(choices: readonly T[], hint = ''): Chooser<T> {
  const choose = (text: string) => {
    const choice = choices.find((name) => name === text.trim().toLowerCase());
    if (choice !== undefined) return choice;
    throw new InvalidArgumentError(`give one of ${choices.join(', ')}${hint}`);
  };
  return Object.assign(choose, { choices: [...choices] });
}

/** For an option that may be given several times. */
export const repeated = <T>(parse: (text: string) => T) =>
  Object.assign((text: string, earlier: T[] = []): T[] => [...earlier, parse(text)], parse as Partial<Completions>);

export const takingColors = <T>(
  parse: (text: string) => T,
  choices: string[] = [],
  colors: Completions['colors'] = 'one',
): Chooser<T> => Object.assign((text: string) => parse(text), { choices, colors });

const MAX_SIDE = 16_384;

export function size(text: string): Size {
  const [width, height, ...rest] = text
    .trim()
    .split(/\s*[x×*,]\s*|\s+/i)
    .map(toNumber);
  const isSide = (side: number) => Number.isInteger(side) && side >= 1 && side <= MAX_SIDE;
  if (isSide(width) && isSide(height) && rest.length === 0) return { width, height };
  throw new InvalidArgumentError(`give a width and a height of 1 to ${MAX_SIDE} pixels, as in 800x400`);
}

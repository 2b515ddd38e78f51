import type { Input } from '../../scenes/scene.js';

const NAMES: Partial<Record<string, string>> = {
  '\x03': 'ctrl-c',
  '\x1a': 'ctrl-z',
  '\x1c': 'ctrl-\\',
  '\x1b': 'escape',
  '\r': 'enter',
  '\t': 'tab',
  ' ': 'space',
};
const ARROWS: Partial<Record<string, string>> = { A: 'up', B: 'down', C: 'right', D: 'left' };

const anyOf = (...patterns: RegExp[]): string => patterns.map(({ source }) => source).join('|');

/** How the answers that are strings begin. Without what follows the letter, that is Alt and a key. */
const STRING = /\x1b(?:P[01>]|\]\d|_G)[ -~]*/.source;
const TOKEN = new RegExp(
  anyOf(
    /\x1b\[M[^]{3}/, // the mouse, on a terminal without mode 1006
    new RegExp(`${STRING}(?:\x07|\x1b\\\\)?`),
    /\x1b\[[ -?]+[@-~]|\x1b?\x1b\[[A-Za-d]|\x1bO[@-~]/,
    /\x1b[^\x03\x1b]/, // Alt and a key
    /[^]/,
  ),
  'y',
);
const UNFINISHED = new RegExp(`(?:${STRING}\x1b?|${/\x1b(?:\[M[^]{0,2}|\[[ -?]*|[OP\]_])?/.source})$`, 'y');
const LONGEST_HELD = 256;
const ANSWER = /^\x1b(?:\[[?\d;]+[cRSt]$|[P\]_].)/;

export interface InputHandlers {
  /** The mouse comes in cells from 0. */
  onInput(input: Input): void;
  onAnswer(answer: string): void;
  /** How many milliseconds a lone escape waits to see whether it starts a sequence. */
  patience(): number;
}

/** Turns the bytes that a terminal sends, one to a character, into keys, mouse events and answers. */
export class KeyReader {
  private held = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly handlers: InputHandlers) {}

  read(piece: string): void {
    clearTimeout(this.timer);
    const text = this.held + piece;
    let at = 0;
    while (at < text.length) {
      UNFINISHED.lastIndex = TOKEN.lastIndex = at;
      if (text.length - at < LONGEST_HELD && UNFINISHED.test(text)) break;
      const [token] = TOKEN.exec(text)!;
      at += token.length;
      this.decode(token);
    }
    const held = (this.held = text.slice(at));
    if (held !== '\x1b' && held !== '\x1bO') return;
    this.timer = setTimeout(() => {
      this.held = '';
      this.decode(held);
    }, this.handlers.patience()).unref();
  }

  private decode(token: string): void {
    const { handlers } = this;
    const report = mouseReport(token);
    if (report) {
      const [code, column, row] = report;
      const kind = token.startsWith('\x1b[<') && token.endsWith('m') ? undefined : mouseKind(code);
      if (kind && column > 0 && row > 0) handlers.onInput({ kind, x: column - 1, y: row - 1 });
    } else if (ANSWER.test(token)) handlers.onAnswer(token);
    else handlers.onInput({ kind: 'key', key: nameOf(token) });
  }
}

function nameOf(token: string): string {
  const arrow = /^\x1b[[O][\d;]*[A-D]$/.test(token) ? ARROWS[token.at(-1)!] : undefined;
  return arrow ? (token.includes(';2') ? `shift-${arrow}` : arrow) : (NAMES[token] ?? token);
}

/** The button code, the column and the row. */
function mouseReport(token: string): number[] | undefined {
  if (token.startsWith('\x1b[M')) return Array.from(token.slice(3), (byte) => byte.charCodeAt(0) - 32);
  return /^\x1b\[<(\d+);(\d+);(\d+)[Mm]$/.exec(token)?.slice(1).map(Number);
}

function mouseKind(code: number): Exclude<Input['kind'], 'key'> | undefined {
  const button = code & 3;
  if (code & 64) return (['wheel-up', 'wheel-down'] as const).at(button);
  if (code & 32) return (['drag', 'move', 'right-drag', 'move'] as const)[button];
  return (['click', undefined, 'right-click'] as const).at(button);
}

import { EscapeSequenceParser } from '../../encode/ansi/parser.js';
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

/** Whether a sequence from the terminal answers a question, and is not a key or the mouse. */
export const isAnswer = (sequence: string): boolean => /^\x1b(?:\[[?\d;]+[cRSt]$|[P\]_].)/.test(sequence);

export interface InputHandlers {
  /** Mouse positions are in cells, counted from 0. */
  onInput(input: Input): void;
  onAnswer(answer: string): void;
  /** How many milliseconds a lone escape waits to see whether it starts a sequence. */
  escapeTimeout(): number;
}

/** Decodes terminal input (Latin-1, one character per byte) into keys, mouse events and answers. */
export class KeyReader {
  private readonly parser = new EscapeSequenceParser('input');
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly handlers: InputHandlers) {}

  read(chunk: string): void {
    const { parser } = this;
    const decode = (token: string) => this.decode(token);
    clearTimeout(this.timer);
    parser.parse(chunk, (text) => [...text].forEach(decode), decode);
    if (parser.pending !== '\x1b' && parser.pending !== '\x1bO') return;
    this.timer = setTimeout(() => decode(parser.flush()), this.handlers.escapeTimeout()).unref();
  }

  private decode(token: string): void {
    const { handlers } = this;
    const report = mouseReport(token);
    if (report) {
      const [code, column, row] = report;
      const kind = token.startsWith('\x1b[<') && token.endsWith('m') ? undefined : mouseKind(code);
      if (kind && column > 0 && row > 0) handlers.onInput({ kind, x: column - 1, y: row - 1 });
    } else if (isAnswer(token)) handlers.onAnswer(token);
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

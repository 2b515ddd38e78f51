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

const TOKEN = /\x1b\[[ -?]*[@-~]|\x1bO[@-~]|\x1b[ -~]|[^]/gu;
const UNFINISHED = /\x1b(\[[ -?]{0,30}|O)?$/;
/** How long a lone escape waits to see whether it starts a sequence. */
const ESCAPE_MS = 40;

/** Turns what a terminal sends into inputs. The mouse comes out in cells from 0. */
export class KeyReader {
  private held = '';
  private timer: NodeJS.Timeout | undefined;

  constructor(private readonly emit: (input: Input) => void) {}

  read(piece: string): void {
    clearTimeout(this.timer);
    const text = this.held + piece;
    this.held = UNFINISHED.exec(text)?.[0] ?? '';
    for (const [token] of text.slice(0, text.length - this.held.length).matchAll(TOKEN)) this.decode(token);
    if (this.held !== '\x1b') return;
    this.timer = setTimeout(() => {
      this.held = '';
      this.decode('\x1b');
    }, ESCAPE_MS);
  }

  private decode(token: string): void {
    const mouse = /^\x1b\[<(\d+);(\d+);(\d+)([Mm])$/.exec(token);
    if (mouse) {
      const kind = mouse[4] === 'M' ? mouseKind(Number(mouse[1])) : undefined;
      if (kind) this.emit({ kind, x: Number(mouse[2]) - 1, y: Number(mouse[3]) - 1 });
      return;
    }
    const arrow = /^\x1b[[O][\d;]*[A-D]$/.test(token) ? ARROWS[token.at(-1)!] : undefined;
    this.emit({
      kind: 'key',
      key: arrow ? (token.includes(';2') ? `shift-${arrow}` : arrow) : (NAMES[token] ?? token),
    });
  }
}

function mouseKind(code: number): Exclude<Input['kind'], 'key'> | undefined {
  const button = code & 3;
  if (code & 64) return (['wheel-up', 'wheel-down'] as const).at(button);
  if (code & 32) return button === 0 ? 'drag' : 'move';
  return button === 0 ? 'click' : undefined;
}

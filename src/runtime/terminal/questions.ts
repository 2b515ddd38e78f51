import { cursorGetPosition, eraseEndLine } from 'ansi-escapes';
import type { Size } from '../../core/geometry/index.js';
import { pack, type Triple } from '../../core/raster/index.js';
import { WRAP_OFF, WRAP_ON, keepingCursor } from '../../encode/ansi/sequences.js';
import type { Capabilities } from '../../encode/displays/display.js';

/** Primary device attributes (DA1). Every terminal answers it, and in order, so no earlier answer comes after it. */
export const LAST_QUESTION = '\x1b[c';
export const isLastAnswer = (answer: string): boolean => answer.endsWith('c');

/** The largest sixel image, the window and a cell, in pixels. Each answer is better than the one before. */
export const SIZE_QUESTIONS = '\x1b[?2;1;0S\x1b[14t\x1b[16t';

/**
 * Without UTF-8 the letter takes two cells. The block then takes only one, since its other bytes are controls, and
 * `ESC W` ends the protected area that one of them starts.
 */
const WIDTH_QUESTIONS = `\x1b[8m${cursorGetPosition}ä${cursorGetPosition}▀${cursorGetPosition}\x1bW\x1b[0m`;
const COLOR_QUESTION = '\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m';
const KITTY_QUESTION = '\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\';
const BACKGROUND_QUESTION = '\x1b]11;?\x1b\\';
const SIXEL_COLORS_QUESTION = '\x1b[?1;1;0S';
const NAME_QUESTION = '\x1b[>q';

/** All that fire2d asks. What a terminal prints of it stays on one line, which is then erased. */
export function questionsFor({ TERM = '', STY, TMUX }: NodeJS.ProcessEnv): string {
  // A multiplexer takes these for a title, or passes them on, and the answer then comes after its own last one.
  const isMultiplexed = Boolean(STY || TMUX) || /^(screen|tmux)/.test(TERM);
  const direct = isMultiplexed ? '' : COLOR_QUESTION + KITTY_QUESTION + BACKGROUND_QUESTION;
  const questions = WIDTH_QUESTIONS + direct + SIXEL_COLORS_QUESTION + NAME_QUESTION + SIZE_QUESTIONS;
  return keepingCursor(WRAP_OFF + questions) + eraseEndLine + WRAP_ON;
}

/** Gathers what the answers say. */
export class Answers {
  readonly capabilities: Capabilities = {};
  private lastColumn: number | undefined;

  /** `cells` is the terminal's size. */
  read(answer: string, cells: Size): void {
    const { capabilities } = this;
    const [first, second, third, fourth] = answer.match(/\d+/g)?.map(Number) ?? [];
    const setCell = (width: number, height: number) => {
      if (width >= 1 && height >= 2) capabilities.cell = { width: Math.floor(width), height: Math.floor(height) };
    };
    switch (answer[1] === '[' ? answer.at(-1) : answer[1]) {
      case 'R':
        capabilities.garblesBlocks ||= second - (this.lastColumn ?? second) > 1;
        this.lastColumn = second;
        break;
      case 'c':
        capabilities.hasSixel = /;4[;c]/.test(answer);
        break;
      case 'S':
        if (second !== 0 || !(third > 1)) break;
        if (first === 1) capabilities.sixelColors = third;
        if (first === 2 && fourth > 0) {
          capabilities.largestSixel = { width: third, height: fourth };
          // xterm gives its window here. Others give a limit far larger than that.
          if (capabilities.name?.startsWith('XTerm') ?? true) setCell(third / cells.width, fourth / cells.height);
        }
        break;
      case 't':
        if (first === 4) setCell(third / cells.width, second / cells.height);
        if (first === 6) setCell(third, second);
        break;
      case '_':
        capabilities.hasKitty = answer.includes(';OK');
        break;
      case ']':
        capabilities.background = colorIn(answer);
        break;
      case 'P':
        capabilities.name = /^\x1bP>\|([ -~]*)/.exec(answer)?.[1] ?? capabilities.name;
        if (/48[:;]2[:;\d]*1[:;]2[:;]3/.test(answer)) capabilities.color = 'truecolor';
        else if (/48[:;]5[:;]/.test(answer)) capabilities.color = '256';
    }
  }
}

/** Each channel has one to four hex digits. */
function colorIn(answer: string): number | undefined {
  const channels = /rgba?:(\w{1,4})\/(\w{1,4})\/(\w{1,4})/.exec(answer)?.slice(1);
  const toByte = (digits: string) => Math.round((255 * parseInt(digits, 16)) / (16 ** digits.length - 1));
  return channels && pack(...(channels.map(toByte) as Triple));
}

// Capability queries and the parsing of their answers. They are described in "XTerm Control Sequences" and in kitty's
// "Terminal graphics protocol".

import { cursorGetPosition, eraseEndLine } from 'ansi-escapes';
import type { Size } from '../../core/geometry/index.js';
import { pack, type Triple } from '../../core/raster/index.js';
import { WRAP_OFF, WRAP_ON, keepingCursor } from '../../encode/ansi/sequences.js';
import { cellOf, type Capabilities } from '../../encode/displays/display.js';
import { supportsTransientImages } from '../../encode/displays/kitty.js';
import { needsColorQuery } from '../color-support.js';
import { CellProbe, mayBeClamped } from './cell-probe.js';
import { isMultiplexed } from './environment.js';

/** Primary device attributes (DA1). Every terminal answers it, and answers come in order, so it ends a round. */
export const LAST_QUESTION = '\x1b[c';
export const isLastAnswer = (answer: string): boolean => answer.endsWith('c');

/**
 * Measures how far `ä` and `▀` move the cursor. Without UTF-8, `ä` takes two cells. `▀` then takes only one, since its
 * other bytes are C1 controls, and `ESC W` ends the protected area that one of them starts.
 */
const WIDTH_QUESTIONS = `\x1b[8m${cursorGetPosition}ä${cursorGetPosition}▀${cursorGetPosition}\x1bW\x1b[0m`;
const COLOR_QUESTION = '\x1b[48;2;1;2;3m\x1bP$qm\x1b\\\x1b[0m';
const KITTY_QUESTION = '\x1b_Gi=31,s=1,v=1,a=q,t=d,f=24;AAAA\x1b\\';
const BACKGROUND_QUESTION = '\x1b]11;?\x1b\\';
const NAME_QUESTION = '\x1b[>q';
const SIXEL_COLORS_QUESTION = '\x1b[?1;1;0S';
const MAX_SIXEL_QUESTION = '\x1b[?2;1;0S';
const WINDOW_AND_CELL_QUESTIONS = '\x1b[14t\x1b[16t';

/** The optional queries. The width of block characters is always queried. */
export interface Topics {
  color?: boolean;
  background?: boolean;
  /** Which image protocols work, and the sizes in pixels. */
  displays?: boolean;
}

/** The first round of queries, which is safe on every terminal. */
export function firstQuestions({ color, background }: Topics, env: NodeJS.ProcessEnv): string {
  // A multiplexer treats a DCS or OSC query as a title, or forwards it so that the answer arrives after DA1's.
  if (isMultiplexed(env)) return WIDTH_QUESTIONS;
  return (
    WIDTH_QUESTIONS + (color && needsColorQuery(env) ? COLOR_QUESTION : '') + (background ? BACKGROUND_QUESTION : '')
  );
}

/** The second round, which depends on the answer to DA1. */
export function displayQuestions({ capabilities, isVt102 }: Answers, env: NodeJS.ProcessEnv): string {
  // JediTerm identifies as a VT102. It would print the kitty query, and read the name query as a cursor shape.
  if (isVt102) return '';
  const kitty = isMultiplexed(env) || capabilities.hasKitty ? '' : KITTY_QUESTION;
  return kitty + NAME_QUESTION + (capabilities.hasSixel ? SIXEL_COLORS_QUESTION : '') + sizeQuestions(capabilities);
}

/** Ordered from least to most accurate. A terminal without sixel may read the first query as a scroll command. */
export const sizeQuestions = ({ hasSixel }: Capabilities): string =>
  (hasSixel ? MAX_SIXEL_QUESTION : '') + WINDOW_AND_CELL_QUESTIONS;

/** Confines anything that the queries print to one line, and erases it. `wraps` sets autowrap afterwards. */
export const hideQuestions = (questions: string, wraps: boolean): string =>
  keepingCursor(WRAP_OFF + questions) + eraseEndLine + (wraps ? WRAP_ON : WRAP_OFF);

/** Parses the terminal's answers into `capabilities`. */
export class Answers {
  /** Undefined until DA1 has been answered. */
  isVt102: boolean | undefined;
  private lastColumn: number | undefined;
  private readonly cellProbe = new CellProbe();
  private needsCellProbe = false;

  constructor(readonly capabilities: Capabilities = {}) {}

  /** Returns the cell probe's queries, once, if the reported sizes did not determine the cell's size. */
  takeCellQuestions(): string {
    const questions = this.needsCellProbe ? this.cellProbe.questions(this.capabilities.maxSixelSize!) : '';
    this.needsCellProbe = false;
    return questions;
  }

  /** `cells` is the terminal's size. */
  read(answer: string, cells: Size): void {
    const { capabilities } = this;
    const [first, second, third, fourth] = answer.match(/\d+/g)?.map(Number) ?? [];
    const setCell = (width: number, height: number) => {
      if (width >= 1 && height >= 2) capabilities.cell = { width: Math.floor(width), height: Math.floor(height) };
    };
    switch (answer[1] === '[' ? answer.at(-1) : answer[1]) {
      case 'R':
        if (answer[2] === '?') {
          capabilities.cell = this.cellProbe.refine(cellOf(capabilities), first, second);
          break;
        }
        capabilities.garblesBlocks =
          this.lastColumn !== undefined && (capabilities.garblesBlocks === true || second - this.lastColumn > 1);
        this.lastColumn = second;
        break;
      case 'c':
        capabilities.hasSixel = /;4[;c]/.test(answer);
        this.isVt102 = answer === '\x1b[?6c';
        break;
      case 'S':
        if (second !== 0 || !(third > 1)) break;
        if (first === 1) capabilities.sixelColors = third;
        if (first === 2 && fourth > 0) {
          capabilities.maxSixelSize = { width: third, height: fourth };
          // xterm reports its window size here, up to a limit. Other terminals report a much larger fixed limit.
          if (capabilities.name?.startsWith('XTerm') ?? true) setCell(third / cells.width, fourth / cells.height);
          this.needsCellProbe =
            /^XTerm/.test(capabilities.name ?? '') && mayBeClamped(capabilities.maxSixelSize, cells);
        }
        break;
      case 't':
        this.needsCellProbe = false;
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
        if (supportsTransientImages(capabilities.name)) capabilities.hasTransientImages = true;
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

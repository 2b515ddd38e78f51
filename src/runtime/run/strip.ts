import { cursorForward } from 'ansi-escapes';
import type { Frame } from '../../core/raster/index.js';
import type { Capabilities } from '../../encode/displays/display.js';
import type { Piece } from '../../encode/displays/image-encoder.js';
import { KittyEncoder, removeImage } from '../../encode/displays/kitty.js';
import { detectColor } from '../color-support.js';
import type { Canvas } from '../loop.js';
import { terminalCells } from '../terminal/device.js';
import { isMultiplexed } from '../terminal/environment.js';
import { stageOf, viewFor, type View, type ViewRequest } from '../view.js';

/** When a resize pushes text below the cursor off the screen, these terminals scroll the text but not the cursor. */
const LOSES_CURSOR = /kitty|vscode|hyper|tabby/i;
/** Distinct from the ids of the kitty display and of any other `run`, since the command may be either. */
const IMAGE_IDS = [0, 1].map((turn) => 2 ** 31 + 2 * process.pid + turn);
/** Image pixels per cell: few enough that the fire does not slow the command down. */
const PIXELS_IN_CELL = 18;

/** The picture under a command, in a form that a resize does not wrap into the scrollback. */
export interface Strip {
  /** A canvas for the terminal's current size. It encodes whole frames as lines, since the command may erase any. */
  canvas(): Canvas;
  /** The sequence that removes images, which erasing the rows would leave behind. */
  cleanUp: string;
}

export function stripFor(request: ViewRequest, terminal: Capabilities): Strip {
  if (survivesReflow(process.env)) return { canvas: () => textCanvas(viewFor(request, terminal)), cleanUp: '' };
  const color = request.color === 'auto' ? detectColor(process.env, terminal) : request.color;
  if (terminal.hasKitty && color === 'truecolor') {
    return { canvas: () => imageCanvas(request, terminal), cleanUp: IMAGE_IDS.map(removeImage).join('') };
  }
  return { canvas: () => textCanvas(viewFor({ ...request, graphics: 'cells' }, terminal), asErasures), cleanUp: '' };
}

/** Whether text below the cursor survives a resize. An unidentified `xterm` may be xterm.js, where it does not. */
function survivesReflow(env: NodeJS.ProcessEnv): boolean {
  const { TERM = '', TERM_PROGRAM, XTERM_VERSION, VTE_VERSION, WT_SESSION } = env;
  if (isMultiplexed(env)) return true;
  if (LOSES_CURSOR.test(`${TERM} ${TERM_PROGRAM}`)) return false;
  return !/^xterm(-256color)?$/.test(TERM) || [TERM_PROGRAM, XTERM_VERSION, VTE_VERSION, WT_SESSION].some(Boolean);
}

function textCanvas(view: View, rewrite = (lines: Uint8Array) => lines): Canvas {
  const encoder = view.display.encoder(view.layout, view, view.terminal);
  return { stage: stageOf(view), encoder: { encode: (frame) => rewrite(encoder.lines(frame)) } };
}

/** Replaces spaces with erasures (ECH) in the background colour. A row without characters is never reflowed. */
function asErasures(lines: Uint8Array): Uint8Array {
  const text = Buffer.from(lines).toString();
  return Buffer.from(text.replace(/ +/g, ({ length }) => `\x1b[${length}X${cursorForward(length)}`));
}

function imageCanvas(request: ViewRequest, terminal: Capabilities): Canvas {
  const maxPixels = PIXELS_IN_CELL * terminalCells().width * request.fileCells.height;
  const view = viewFor({ ...request, graphics: 'kitty', maxPixels }, terminal);
  const encoder = new StripImageEncoder(view.layout);
  return { stage: stageOf(view), encoder: { encode: (frame) => encoder.lines(frame) } };
}

/** Each image replaces the previous one, and does not move the cursor. */
class StripImageEncoder extends KittyEncoder {
  protected override image(frame: Frame): Piece[] {
    const image = this.transmit(frame, 0, `,i=${IMAGE_IDS[this.frames++ % 2]},C=1${this.boxKeys(0)}`);
    return [...image, removeImage(IMAGE_IDS[this.frames % 2])];
  }
}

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

/** When a resize pushes text below the cursor off the screen's bottom, these scroll the text but not the cursor. */
const LOSES_CURSOR = /kitty|vscode|hyper|tabby/i;
/** Not those of the kitty display, nor of another `run`, since the command may be either. */
const IMAGE_IDS = [0, 1].map((turn) => 2 ** 31 + 2 * process.pid + turn);
/** A cell of an image has about this many pixels, which is cheap enough to burn beside a build. */
const PIXELS_IN_CELL = 18;

/** The picture under a command, in a form that a resize does not wrap into the scrollback. */
export interface Strip {
  /** For the terminal's present size. Each frame is whole, since the command may erase any of it, and comes as lines. */
  canvas(): Canvas;
  /** Takes away what erasing the rows would leave. */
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

/** Whether characters below the cursor are safe in a resize. A nameless `xterm` may be xterm.js, so there they are not. */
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

/** Erases to the background colour in place of printing spaces. A row without characters is never wrapped anew. */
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

/** Each image takes the place of the one before, and leaves the cursor where it is. */
class StripImageEncoder extends KittyEncoder {
  protected override image(frame: Frame): Piece[] {
    const image = this.transmit(frame, 0, `,i=${IMAGE_IDS[this.frames++ % 2]},C=1${this.boxKeys(0)}`);
    return [...image, removeImage(IMAGE_IDS[this.frames % 2])];
  }
}

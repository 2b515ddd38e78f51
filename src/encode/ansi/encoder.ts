import { InputError, checkOptions, inRange } from '../../core/errors.js';
import type { Frame } from '../../core/raster/index.js';
import type { AnsiOptions, CellEncoder } from './cell-encoder.js';
import { HalfBlockEncoder } from './half-block-encoder.js';
import { HALVES, MosaicEncoder } from './mosaic-encoder.js';

/** Turns frames into half-blocks. It remembers what is on screen, and sends only the cells that are too far off. */
export class AnsiEncoder {
  private readonly cells: CellEncoder;

  constructor(options: AnsiOptions = {}) {
    checkOptions('AnsiEncoder', options, ['color', 'tolerance', 'column', 'row']);
    for (const name of ['column', 'row'] as const) inRange(name, options[name] ?? 0, 0, 9999);
    const isFitted = options.color === '16' || options.color === 'none';
    this.cells = isFitted ? new MosaicEncoder(HALVES, options) : new HalfBlockEncoder(options);
  }

  /** One frame of an animation. The first, and any of a new size, clears the screen. It ends with plain colours. */
  encode(frame: Frame): Uint8Array {
    return this.cells.encode(checked(frame));
  }

  /** A picture as plain lines, with no escape sequence but colour. */
  lines(frame: Frame): Uint8Array {
    return this.cells.lines(checked(frame));
  }
}

function checked(frame: Frame): Frame {
  if (frame?.pixels instanceof Int32Array) return frame;
  throw new InputError('AnsiEncoder takes a Frame');
}

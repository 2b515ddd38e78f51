import { InputError, checkOptions, inRange } from '../../core/errors.js';
import type { Frame } from '../../core/raster/index.js';
import type { AnsiOptions, CellEncoder } from './cell-encoder.js';
import { HalfBlockEncoder } from './half-block-encoder.js';
import { HALVES, MosaicEncoder } from './mosaic-encoder.js';

/** Encodes frames as half-block characters. It sends only cells that differ from the screen by over the tolerance. */
export class AnsiEncoder {
  private readonly cells: CellEncoder;

  constructor(options: AnsiOptions = {}) {
    checkOptions('AnsiEncoder', options, ['color', 'tolerance', 'column', 'row']);
    for (const name of ['column', 'row'] as const) inRange(name, options[name] ?? 0, 0, 9999);
    const isFitted = options.color === '16' || options.color === 'none';
    this.cells = isFitted ? new MosaicEncoder(HALVES, options) : new HalfBlockEncoder(options);
  }

  /** Encodes a frame of an animation, and resets the colours. The first frame, or a new size, clears the screen. */
  encode(frame: Frame): Uint8Array {
    return this.cells.encode(checked(frame));
  }

  /** Encodes a picture as lines of text, whose only escape sequences set colours. */
  lines(frame: Frame): Uint8Array {
    return this.cells.lines(checked(frame));
  }
}

function checked(frame: Frame): Frame {
  if (frame?.pixels instanceof Int32Array) return frame;
  throw new InputError('AnsiEncoder takes a Frame');
}

import { InputError, checkOptions } from '../errors.js';
import type { Size } from '../geometry/index.js';
import { TRANSPARENT } from './color.js';

/** RGBA bytes, as in a canvas's `ImageData`. */
export interface Image extends Size {
  data: ArrayLike<number>;
}

/** One of a terminal's 256 colours, or 0xRRGGBB. */
export type LetterColor = { index: number } | { rgb: number };

/** A character in a row of cells. By default it has the terminal's text colour, with the picture behind it. */
export interface Letter {
  text: string;
  column: number;
  /** In cells. */
  width: number;
  fore?: LetterColor;
  back?: LetterColor;
}

/** A picture in square pixels. A terminal shows two of them, one above the other, in each cell. */
export class Frame {
  /** 0xRRGGBB or `TRANSPARENT`, row by row. */
  readonly pixels: Int32Array;
  /** The colour of empty space. Encoders keep it exact, since even a small error shows on a flat area. */
  background = 0;
  /** A line of text that a terminal shows in place of the top row of cells. */
  caption = '';
  /** @internal For each row of cells, the characters drawn over the picture, from left to right. */
  letters: Letter[][] = [];
  /** Each pixel's opacity, from 0 to 255. Present only if the frame was created with `alpha: true`. */
  readonly alpha: Uint8Array | undefined;

  constructor(
    readonly width: number,
    readonly height: number,
    options: { alpha?: boolean } = {},
  ) {
    checkOptions('Frame', options, ['alpha']);
    if (!Number.isInteger(width) || !Number.isInteger(height) || Math.min(width, height) < 0) {
      throw new InputError('a Frame takes a width and a height in whole pixels, as in new Frame(80, 48)');
    }
    this.pixels = new Int32Array(width * height);
    this.alpha = options.alpha ? new Uint8Array(width * height).fill(255) : undefined;
  }

  /** Red, green, blue and alpha bytes, as in a canvas's `ImageData`. */
  toRgba(
    out: Uint8ClampedArray<ArrayBuffer> = new Uint8ClampedArray(4 * this.pixels.length),
  ): Uint8ClampedArray<ArrayBuffer> {
    if (!ArrayBuffer.isView(out) || out.byteLength < 4 * this.pixels.length) {
      throw new InputError(`the bytes for this frame need a Uint8ClampedArray of ${4 * this.pixels.length}`);
    }
    const view = new DataView(out.buffer, out.byteOffset);
    const { pixels, alpha } = this;
    for (let at = 0; at < pixels.length; at++) {
      view.setInt32(4 * at, pixels[at] === TRANSPARENT ? 0 : (pixels[at] << 8) | (alpha?.[at] ?? 255));
    }
    return out;
  }
}

export function checkImage(name: string, image: Image): Image {
  const isWhole = Number.isInteger(image?.width) && Number.isInteger(image.height) && image.width >= 0;
  if (isWhole && typeof image.data === 'object' && image.data?.length === 4 * image.width * image.height) return image;
  throw new InputError(`${name} must have a width, a height and RGBA data, as a canvas's ImageData has`);
}

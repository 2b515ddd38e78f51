import { PNG } from 'pngjs';
import { Frame } from '../core/frame.js';
import type { Encoder } from './encoder.js';
import { upscale } from './upscale.js';

/** Each row as its difference from the one above, which makes the repeated rows of a scaled picture all zeros. */
const UP_FILTER = 2;

/** Each frame becomes a whole PNG file. */
export class PngEncoder implements Encoder {
  private large: Frame | undefined;
  private rgba: Uint8ClampedArray<ArrayBuffer> | undefined;

  constructor(private readonly scale: number) {}

  encode(frame: Frame): Uint8Array {
    const large = (this.large ??= new Frame(frame.width * this.scale, frame.height * this.scale));
    upscale(frame.pixels, frame, this.scale, large.pixels);
    this.rgba = large.toRgba(this.rgba);
    const image = { width: large.width, height: large.height, data: Buffer.from(this.rgba.buffer) };
    return PNG.sync.write(image as PNG, { filterType: UP_FILTER, deflateLevel: 6, deflateStrategy: 0 });
  }
}

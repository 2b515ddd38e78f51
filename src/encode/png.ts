import type { Frame } from '../core/frame.js';
import type { Encoder } from './encoder.js';
import { PngWriter } from './png-writer.js';
import { upscale } from './upscale.js';

/** Each frame becomes a whole PNG file. */
export class PngEncoder implements Encoder {
  private readonly writer = new PngWriter();
  private large: Int32Array | undefined;

  constructor(private readonly scale: number) {}

  encode(frame: Frame): Uint8Array {
    const { scale } = this;
    const large = (this.large ??= new Int32Array(frame.pixels.length * scale * scale));
    upscale(frame.pixels, frame, scale, large);
    return this.writer.truecolor(large, frame.width * scale);
  }
}

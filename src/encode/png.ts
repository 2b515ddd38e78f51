import { Frame, TRANSPARENT } from '../core/raster/index.js';
import type { AsyncEncoder, Encoder } from './encoder.js';
import { PngWriter, compress, compressInBackground } from './png-writer.js';

/** Each frame becomes a whole PNG file. */
export class PngEncoder implements Encoder {
  private readonly writer = new PngWriter();

  constructor(private readonly scale: number) {}

  encode({ pixels, width, alpha }: Frame): Uint8Array {
    return compress(this.writer.truecolor(pixels, width, alpha, this.scale));
  }
}

/** Returns each frame's PNG from the following call, so that it is compressed while the next frame is drawn. */
export class PngSequenceEncoder implements AsyncEncoder {
  private readonly writer = new PngWriter();
  private pending: Promise<Uint8Array> = Promise.resolve(new Uint8Array(0));

  constructor(private readonly scale: number) {}

  async encode({ pixels, width, alpha }: Frame): Promise<Uint8Array> {
    const previous = await this.pending;
    this.pending = compressInBackground(this.writer.truecolor(pixels, width, alpha, this.scale));
    return previous;
  }

  end(): Promise<Uint8Array> {
    return this.pending;
  }
}

/** All frames become one PNG file, in rows of `columns`. */
export class SheetEncoder implements Encoder {
  private sheet: Frame | undefined;
  private count = 0;

  constructor(
    private readonly columns: number,
    private readonly frames: number,
    private readonly scale: number,
  ) {}

  encode({ pixels, alpha, width, height }: Frame): Uint8Array {
    const { columns } = this;
    if (!this.sheet) {
      this.sheet = new Frame(columns * width, Math.ceil(this.frames / columns) * height, { alpha: true });
      this.sheet.pixels.fill(TRANSPARENT);
    }
    const corner = Math.floor(this.count / columns) * height * this.sheet.width + (this.count++ % columns) * width;
    for (let y = 0; y < height; y++) {
      this.sheet.pixels.set(pixels.subarray(y * width, (y + 1) * width), corner + y * this.sheet.width);
      if (alpha) this.sheet.alpha!.set(alpha.subarray(y * width, (y + 1) * width), corner + y * this.sheet.width);
    }
    return new Uint8Array(0);
  }

  end(): Uint8Array {
    return new PngEncoder(this.scale).encode(this.sheet!);
  }
}

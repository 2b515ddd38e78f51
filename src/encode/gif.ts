import gifenc from 'gifenc';
import { TRANSPARENT, type Frame } from '../core/raster/index.js';
import { DEFAULT_TOLERANCE, SWAR_UNKNOWN, biasOf, isNear, toSwar } from './ansi/swar-color.js';
import type { Encoder } from './encoder.js';
import { DitheredPalette } from './palette/dithered.js';
import { upscale } from './upscale.js';

export interface GifOptions {
  fps: number;
  scale: number;
  repeats: boolean;
  /** How far a channel may drift before its pixel is sent again. */
  tolerance?: number;
  /** Sample colours for the palette, which is written with the first frame and cannot change afterwards. */
  samples: (first: Frame) => Iterable<number>;
}

const KEEP_FRAME = 1;
const CLEAR_FRAME = 2;

export class GifEncoder implements Encoder {
  private readonly writer = gifenc.GIFEncoder({ auto: false });
  private palette: DitheredPalette | undefined;
  private shown = new Uint8Array(0);
  /** For each pixel, the source colour from which its current palette index was chosen. */
  private sent = new Int32Array(0);
  private changes = new Uint8Array(0);
  private large = new Uint8Array(0);
  private frames = 0;

  constructor(private readonly options: GifOptions) {}

  encode(frame: Frame): Uint8Array {
    const { width, height } = frame;
    const { fps, scale, repeats } = this.options;
    const first = this.frames === 0;
    this.writer.reset();
    const palette = (this.palette ??= this.begin(frame));

    const isTransparent = frame.background === TRANSPARENT;
    this.findChanges(frame, palette, isTransparent);
    upscale(this.changes, frame, scale, this.large);

    // Delays are whole centiseconds, so the rounding error is carried forward: 30 fps gives 3, 4, 3.
    const centiseconds = Math.round((100 * (this.frames + 1)) / fps) - Math.round((100 * this.frames++) / fps);
    this.writer.writeFrame(this.large, width * scale, height * scale, {
      first,
      palette: first ? palette.table : undefined,
      delay: 10 * centiseconds,
      repeat: repeats ? 0 : -1,
      transparent: isTransparent || !first,
      transparentIndex: 0,
      dispose: isTransparent ? CLEAR_FRAME : KEEP_FRAME,
    });
    return this.writer.bytesView();
  }

  end(): Uint8Array {
    this.writer.reset();
    this.writer.finish();
    return this.writer.bytesView();
  }

  /** Makes unchanged pixels transparent, so that the previous frame shows through. Runs of them compress well. */
  private findChanges(
    { width, height, pixels, background }: Frame,
    palette: DitheredPalette,
    isTransparent: boolean,
  ): void {
    const { shown, sent, changes } = this;
    const bias = biasOf(this.options.tolerance ?? DEFAULT_TOLERANCE);
    for (let y = 0, at = 0; y < height; y++) {
      for (let x = 0; x < width; x++, at++) {
        const color = toSwar(pixels[at], background);
        let index = shown[at];
        if (!isNear(color, sent[at], bias)) {
          sent[at] = color;
          index = palette.indexOf(pixels[at], x, y);
        }
        changes[at] = index === shown[at] && !isTransparent ? 0 : index;
        shown[at] = index;
      }
    }
  }

  private begin(frame: Frame): DitheredPalette {
    this.sent = new Int32Array(frame.pixels.length).fill(SWAR_UNKNOWN);
    this.shown = new Uint8Array(frame.pixels.length);
    this.changes = new Uint8Array(frame.pixels.length);
    this.large = new Uint8Array(frame.pixels.length * this.options.scale ** 2);
    this.writer.writeHeader();
    return new DitheredPalette(this.options.samples(frame), frame.background);
  }
}

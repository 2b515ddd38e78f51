import { TRANSPARENT, type Frame } from '../../core/raster/index.js';
import { biasOf, isNear, toSwar } from '../ansi/swar-color.js';

/** Changes are sent in square blocks of this size, since scattered single pixels compress badly. */
const BLOCK = 8;

/** Tracks the opaque picture on screen, and computes the patches that keep it within a tolerance of each frame. */
export class Patcher {
  private readonly shown: Int32Array;
  private readonly patch: Int32Array;
  private readonly bias: number;

  constructor(shown: Frame, tolerance: number) {
    this.shown = shown.pixels.slice();
    this.patch = new Int32Array(shown.pixels.length);
    this.bias = biasOf(tolerance);
  }

  /** Returns the span of changed rows below `from`, transparent where unchanged. The next call reuses the array. */
  next(frame: Frame, from: number): { top: number; pixels: Int32Array } | undefined {
    const { shown, patch } = this;
    const { width, height, pixels } = frame;
    let [first, end] = [height, 0];
    patch.fill(TRANSPARENT);
    for (let top = from; top < height; top += BLOCK) {
      const bottom = Math.min(height, top + BLOCK);
      for (let left = 0; left < width; left += BLOCK) {
        const across = Math.min(BLOCK, width - left);
        if (!this.differs(frame, top * width + left, across, bottom * width)) continue;
        for (let start = top * width + left; start < bottom * width; start += width) {
          for (let at = start; at < start + across; at++) patch[at] = shown[at] = pixels[at];
        }
        first = Math.min(first, top);
        end = bottom;
      }
    }
    return end > 0 ? { top: first, pixels: patch.subarray(first * width, end * width) } : undefined;
  }

  private differs({ pixels, width, background }: Frame, corner: number, across: number, end: number): boolean {
    const { shown, bias } = this;
    for (let start = corner; start < end; start = (start + width) | 0) {
      for (let at = start, stop = (start + across) | 0; at < stop; at++) {
        if (!isNear(toSwar(pixels[at], background), toSwar(shown[at], background), bias)) return true;
      }
    }
    return false;
  }
}

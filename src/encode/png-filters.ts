// The Up and Paeth row filters of the PNG specification.

/** A way to store each byte of a row as its difference from a prediction, which leaves runs of small numbers. */
export interface PngFilter {
  type: number;
  /** Takes 0xAARRGGBB, and writes a pixel every `step` bytes. `out` holds zeros, and has a byte to spare at its end. */
  apply(row: Int32Array, above: Int32Array, hasAlpha: boolean, out: DataView, at: number, step: number): void;
}

const HIGH_BITS = 0x80808080 | 0;

/** Predicts each pixel from the one above. One subtraction handles all channels, and it suits upright flames. */
export const UP: PngFilter = {
  type: 2,
  apply(row, above, _hasAlpha, out, at, step) {
    for (let x = 0; x < row.length; x++, at = (at + step) | 0) {
      const color = row[x];
      const up = above[x];
      // The high bits stop a borrow from reaching the next channel.
      const change = ((color | HIGH_BITS) - (up & ~HIGH_BITS)) ^ ((color ^ ~up) & HIGH_BITS);
      out.setInt32(at, (change << 8) | (change >>> 24));
    }
  },
};

/** Slower than Up, but better on textures. It predicts upscaled pixels exactly, so their bytes can be left as 0. */
export const PAETH: PngFilter = {
  type: 4,
  apply(row, above, hasAlpha, out, at, step) {
    for (let x = 0, left = 0, corner = 0; x < row.length; x++, at = (at + step) | 0) {
      const color = row[x];
      const up = above[x];
      if (color !== left || up !== corner) {
        const red = paethResidual(color >> 16, left >> 16, up >> 16, corner >> 16);
        const green = paethResidual(color >> 8, left >> 8, up >> 8, corner >> 8);
        const alpha = hasAlpha ? paethResidual(color >> 24, left >> 24, up >> 24, corner >> 24) : 0;
        out.setInt32(at, (red << 24) | (green << 16) | (paethResidual(color, left, up, corner) << 8) | alpha);
      }
      left = color;
      corner = up;
    }
  },
};

/**
 * One channel's residual: the value minus the neighbour nearest to left + up - corner. Uses only the low bytes. It is
 * branchless because the branches would be unpredictable.
 */
function paethResidual(value: number, left: number, up: number, corner: number): number {
  const down = ((left & 255) - (corner & 255)) | 0;
  const across = ((up & 255) - (corner & 255)) | 0;
  const offLeft = Math.abs(across) | 0;
  const offUp = Math.abs(down) | 0;
  const offCorner = Math.abs(across + down) | 0;
  const other = up ^ ((up ^ corner) & ((offCorner - offUp) >> 31));
  return (value - (left ^ ((left ^ other) & (((offUp - offLeft) | (offCorner - offLeft)) >> 31)))) & 255;
}

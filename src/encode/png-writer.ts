import { TRANSPARENT, unpack } from '../core/raster/index.js';

/** Loaded when first used, since most runs write no image. */
const zlib = () => process.getBuiltinModule('node:zlib');

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const COLOR_TYPES = { indexed: 3, rgb: 2, rgba: 6 };
/** A byte is stored as its difference from the one above, or from the Paeth predictor. Both leave runs of small numbers. */
const FILTERS = { up: 2, paeth: 4 };

/** Writes PNG files fast enough for one a frame, which takes one filter for all rows and zlib's run-length mode. */
export class PngWriter {
  private rows = Buffer.alloc(0);

  /** The first colour is transparent. Neighbours in the palette should look alike. */
  indexed(indexes: Uint8Array, width: number, colors: number[]): Buffer {
    const height = indexes.length / width;
    const rows = this.rowsOf(width, height, FILTERS.up);
    rows.set(indexes.subarray(0, width), 1);
    for (let y = 1; y < height; y++) {
      for (let from = y * width, end = from + width, to = from + y + 1; from < end; from++, to++) {
        rows[to] = indexes[from] - indexes[from - width];
      }
    }
    const palette = chunk('PLTE', Buffer.from(colors.flatMap((color) => unpack(Math.max(0, color)))));
    return file(width, height, COLOR_TYPES.indexed, rows, [palette, chunk('tRNS', Buffer.of(0))]);
  }

  /** Each pixel is repeated `scale` times across and down. An opaque picture has no alpha channel. */
  truecolor(pixels: Int32Array, width: number, alpha?: Uint8Array, scale = 1): Buffer {
    const height = pixels.length / width;
    const hasAlpha = pixels.includes(TRANSPARENT) || (alpha !== undefined && !isOpaque(alpha));
    const step = (hasAlpha ? 4 : 3) * scale;
    const rows = this.rowsOf(width * step, height * scale, FILTERS.paeth);
    const [row, above] = [new Int32Array(width), new Int32Array(width)];
    for (let y = 0; y < height; y++) {
      above.set(row);
      row.set(pixels.subarray(y * width, (y + 1) * width));
      for (let x = 0; hasAlpha && x < width; x++) {
        row[x] = row[x] === TRANSPARENT ? 0 : row[x] | ((alpha ? alpha[y * width + x] : 255) << 24);
      }
      filterRow(row, above, hasAlpha, rows, y * scale * (width * step + 1) + 1, step);
    }
    return file(width * scale, height * scale, hasAlpha ? COLOR_TYPES.rgba : COLOR_TYPES.rgb, rows, []);
  }

  /** Rows of zeros, each after the byte that names its filter. */
  private rowsOf(bytes: number, height: number, filter: number): Buffer {
    const length = (bytes + 1) * height;
    this.rows = this.rows.length === length ? this.rows.fill(0) : Buffer.alloc(length);
    for (let y = 0; y < height; y++) this.rows[y * (bytes + 1)] = filter;
    return this.rows;
  }
}

/** Takes 0xAARRGGBB, and writes a pixel every `step` bytes. Paeth predicts repeated pixels exactly, so those stay 0. */
function filterRow(row: Int32Array, above: Int32Array, hasAlpha: boolean, out: Buffer, at: number, step: number): void {
  for (let x = 0, left = 0, corner = 0; x < row.length; x++, at = (at + step) | 0) {
    const color = row[x];
    const up = above[x];
    if (color !== left || up !== corner) {
      out[at] = (color >> 16) - paeth(left >> 16, up >> 16, corner >> 16);
      out[(at + 1) | 0] = (color >> 8) - paeth(left >> 8, up >> 8, corner >> 8);
      out[(at + 2) | 0] = (color & 255) - paeth(left, up, corner);
      if (hasAlpha) out[(at + 3) | 0] = (color >> 24) - paeth(left >> 24, up >> 24, corner >> 24);
    }
    left = color;
    corner = up;
  }
}

function isOpaque(alpha: Uint8Array): boolean {
  for (let at = 0; at < alpha.length; at++) if (alpha[at] < 255) return false;
  return true;
}

/** Of three neighbours' lowest bytes, the nearest to left + up - corner. Branchless, as a branch would mispredict. */
function paeth(left: number, up: number, corner: number): number {
  const down = ((left & 255) - (corner & 255)) | 0;
  const across = ((up & 255) - (corner & 255)) | 0;
  const offLeft = Math.abs(across) | 0;
  const offUp = Math.abs(down) | 0;
  const offCorner = Math.abs(across + down) | 0;
  const other = up ^ ((up ^ corner) & ((offCorner - offUp) >> 31));
  return (left ^ ((left ^ other) & (((offUp - offLeft) | (offCorner - offLeft)) >> 31))) & 255;
}

function file(width: number, height: number, colorType: number, rows: Buffer, tables: Buffer[]): Buffer {
  const header = Buffer.alloc(13);
  header.writeUInt32BE(width, 0);
  header.writeUInt32BE(height, 4);
  header.set([8, colorType], 8);
  const data = zlib().deflateSync(rows, { strategy: zlib().constants.Z_RLE, chunkSize: 1 << 17 });
  return Buffer.concat([SIGNATURE, chunk('IHDR', header), ...tables, chunk('IDAT', data), chunk('IEND', Buffer.of())]);
}

function chunk(name: string, data: Buffer): Buffer {
  const bytes = Buffer.allocUnsafe(data.length + 12);
  bytes.writeUInt32BE(data.length, 0);
  bytes.write(name, 4, 'latin1');
  bytes.set(data, 8);
  bytes.writeUInt32BE(zlib().crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

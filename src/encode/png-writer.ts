import { TRANSPARENT, unpack } from '../core/color.js';

/** Loaded when first used, since most runs write no image. */
const zlib = () => process.getBuiltinModule('node:zlib');

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const COLOR_TYPES = { indexed: 3, rgba: 6 };
/** Each row is stored as its difference from the one above, which is mostly runs of small numbers. */
const UP_FILTER = 2;
const TOP_BITS = 0x80808080 | 0;

/** Writes PNG files fast enough for one a frame, which takes a palette, the Up filter and zlib's run-length mode. */
export class PngWriter {
  private rows = Buffer.alloc(0);

  /** The first colour is transparent. Neighbours in the palette should look alike. */
  indexed(indexes: Uint8Array, width: number, colors: number[]): Buffer {
    const height = indexes.length / width;
    const rows = this.rowsOf(width, height);
    rows.set(indexes.subarray(0, width), 1);
    for (let y = 1; y < height; y++) {
      for (let from = y * width, end = from + width, to = from + y + 1; from < end; from++, to++) {
        rows[to] = indexes[from] - indexes[from - width];
      }
    }
    const palette = chunk('PLTE', Buffer.from(colors.flatMap((color) => unpack(Math.max(0, color)))));
    return file(width, height, COLOR_TYPES.indexed, rows, [palette, chunk('tRNS', Buffer.of(0))]);
  }

  /** Each pixel is repeated `scale` times across and down. */
  truecolor(pixels: Int32Array, width: number, alpha?: Uint8Array, scale = 1): Buffer {
    const height = pixels.length / width;
    const stride = 4 * width * scale + 1;
    const rows = this.rowsOf(stride - 1, height * scale);
    const view = new DataView(rows.buffer, rows.byteOffset, rows.length);
    const above = new Int32Array(width);
    for (let y = 0, from = 0; y < height; y++) {
      // The repeats of a row stay all zeros.
      for (let x = 0, to = y * scale * stride + 1; x < width; x++, from++) {
        const rgba = pixels[from] === TRANSPARENT ? 0 : (pixels[from] << 8) | (alpha ? alpha[from] : 255);
        // All four bytes at once: with their top bits set aside, no borrow crosses from one to the next.
        const change = ((rgba | TOP_BITS) - (above[x] & ~TOP_BITS)) ^ ((rgba ^ ~above[x]) & TOP_BITS);
        above[x] = rgba;
        for (let copy = 0; copy < scale; copy++, to += 4) view.setInt32(to, change);
      }
    }
    return file(width * scale, height * scale, COLOR_TYPES.rgba, rows, []);
  }

  /** Room for the rows, each after the byte that names its filter. */
  private rowsOf(bytes: number, height: number): Buffer {
    if (this.rows.length !== (bytes + 1) * height) this.rows = Buffer.alloc((bytes + 1) * height);
    for (let y = 0; y < height; y++) this.rows[y * (bytes + 1)] = UP_FILTER;
    return this.rows;
  }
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

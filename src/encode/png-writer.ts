import { TRANSPARENT, unpack } from '../core/color.js';

/** Loaded when first used, since most runs write no image. */
const zlib = () => process.getBuiltinModule('node:zlib');

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const COLOR_TYPES = { rgb: 2, indexed: 3, rgba: 6 };
/** Each row is stored as its difference from the one above, which is mostly runs of small numbers. */
const UP_FILTER = 2;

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

  truecolor(pixels: Int32Array, width: number): Buffer {
    const height = pixels.length / width;
    const channels = pixels.includes(TRANSPARENT) ? 4 : 3;
    const rows = this.rowsOf(channels * width, height);
    for (let y = 0, from = 0, to = 1; y < height; y++, to++) {
      for (const end = from + width; from < end; from++, to += channels) {
        const color = toArgb(pixels[from]);
        const above = y > 0 ? toArgb(pixels[from - width]) : 0;
        rows[to] = (color >> 16) - (above >> 16);
        rows[to + 1] = (color >> 8) - (above >> 8);
        rows[to + 2] = color - above;
        if (channels === 4) rows[to + 3] = (color >> 24) - (above >> 24);
      }
    }
    return file(width, height, channels === 4 ? COLOR_TYPES.rgba : COLOR_TYPES.rgb, rows, []);
  }

  /** Room for the rows, each after the byte that names its filter. */
  private rowsOf(bytes: number, height: number): Buffer {
    if (this.rows.length !== (bytes + 1) * height) this.rows = Buffer.alloc((bytes + 1) * height);
    for (let y = 0; y < height; y++) this.rows[y * (bytes + 1)] = UP_FILTER;
    return this.rows;
  }
}

const toArgb = (color: number): number => (color === TRANSPARENT ? 0 : color | 0xff000000);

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

import { promisify } from 'node:util';
import { unpack } from '../core/raster/index.js';
import { isOpaque, toArgb } from './argb.js';
import { PAETH, UP, type PngFilter } from './png-filters.js';

/** Loaded when first used, since most runs write no image. */
const zlib = () => process.getBuiltinModule('node:zlib');

const SIGNATURE = Buffer.from('\x89PNG\r\n\x1a\n', 'latin1');
const COLOR_TYPES = { indexed: 3, rgb: 2, rgba: 6 };
/** Both filters are tried on one row in `TRIAL_SPACING`. The slower one must save this fraction of the bytes. */
const TRIAL_SPACING = 64;
const WORTHWHILE_SAVING = 0.1;

/** A PNG before it is compressed. Its rows are only valid until their writer's next call. */
export interface FilteredImage {
  /** The chunks that come before the pixels. */
  head: Buffer[];
  rows: Buffer;
}

/** Filters pictures for PNG. It uses one filter for all rows, to be fast enough to run on every frame. */
export class PngWriter {
  private rows = Buffer.alloc(0);

  /** The first colour is transparent. Compression is best if adjacent palette entries are similar. */
  indexed(indexes: Uint8Array, width: number, colors: number[]): FilteredImage {
    const height = indexes.length / width;
    const rows = this.rowsOf(width, height, UP);
    rows.set(indexes.subarray(0, width), 1);
    for (let y = 1; y < height; y++) {
      for (let from = y * width, end = from + width, to = from + y + 1; from < end; from++, to++) {
        rows[to] = indexes[from] - indexes[from - width];
      }
    }
    const palette = chunk('PLTE', Buffer.from(colors.flatMap((color) => unpack(Math.max(0, color)))));
    return { head: [header(width, height, COLOR_TYPES.indexed), palette, chunk('tRNS', Buffer.of(0))], rows };
  }

  /** Each pixel is repeated `scale` times across and down. An opaque picture has no alpha channel. */
  truecolor(pixels: Int32Array, width: number, alpha?: Uint8Array, scale = 1): FilteredImage {
    const height = pixels.length / width;
    const hasAlpha = !isOpaque(pixels, alpha);
    const step = (hasAlpha ? 4 : 3) * scale;
    const rowAt = (y: number) => {
      if (y < 0) return new Int32Array(width);
      const [from, to] = [y * width, (y + 1) * width];
      return hasAlpha ? toArgb(pixels.subarray(from, to), alpha?.subarray(from, to)) : pixels.subarray(from, to);
    };
    const filter = scale === 1 ? chooseFilter(rowAt, width, height, hasAlpha) : PAETH;
    const rows = this.rowsOf(width * step, height * scale, filter);
    const out = new DataView(rows.buffer);
    for (let y = 0, above = rowAt(-1); y < height; y++) {
      const [row, start] = [rowAt(y), y * scale * (width * step + 1)];
      filter.apply(row, above, hasAlpha, out, start + 1, step);
      // The filter writes 4 bytes per pixel, so a last RGB pixel overwrites the next row's filter type. Restore it.
      out.setUint8(start + width * step + 1, filter.type);
      above = row;
    }
    return { head: [header(width * scale, height * scale, hasAlpha ? COLOR_TYPES.rgba : COLOR_TYPES.rgb)], rows };
  }

  /** Returns zeroed rows, each starting with its filter type. The buffer has one spare byte after them. */
  private rowsOf(bytes: number, height: number, { type }: PngFilter): Buffer {
    const length = (bytes + 1) * height;
    this.rows = this.rows.length === length + 1 ? this.rows.fill(0) : Buffer.alloc(length + 1);
    for (let y = 0; y < height; y++) this.rows[y * (bytes + 1)] = type;
    return this.rows.subarray(0, length);
  }
}

export const compress = ({ head, rows }: FilteredImage): Buffer => file(head, deflate(rows));

/** Compresses in zlib's thread pool. The output must fit one chunk, or the thread would wait for the event loop. */
export async function compressInBackground({ head, rows }: FilteredImage): Promise<Buffer> {
  return file(head, await promisify(zlib().deflate)(rows, runLengthMode(rows.length + 1024)));
}

const runLengthMode = (chunkSize: number) => ({ strategy: zlib().constants.Z_RLE, memLevel: 9, chunkSize });
const deflate = (bytes: Uint8Array): Buffer => zlib().deflateSync(bytes, runLengthMode(1 << 17));

function chooseFilter(rowAt: (y: number) => Int32Array, width: number, height: number, hasAlpha: boolean): PngFilter {
  const [step, trials] = [hasAlpha ? 4 : 3, Math.floor(height / TRIAL_SPACING)];
  const sizeWith = (filter: PngFilter) => {
    const bytes = new Uint8Array(trials * width * step + 1);
    for (let trial = 0; trial < trials; trial++) {
      const y = (trial + 0.5) * TRIAL_SPACING;
      filter.apply(rowAt(y), rowAt(y - 1), hasAlpha, new DataView(bytes.buffer), trial * width * step, step);
    }
    return deflate(bytes).length;
  };
  return trials === 0 || sizeWith(PAETH) < (1 - WORTHWHILE_SAVING) * sizeWith(UP) ? PAETH : UP;
}

function header(width: number, height: number, colorType: number): Buffer {
  const data = Buffer.alloc(13);
  data.writeUInt32BE(width, 0);
  data.writeUInt32BE(height, 4);
  data.set([8, colorType], 8);
  return chunk('IHDR', data);
}

const file = (head: Buffer[], data: Buffer): Buffer =>
  Buffer.concat([SIGNATURE, ...head, chunk('IDAT', data), chunk('IEND', Buffer.of())]);

function chunk(name: string, data: Buffer): Buffer {
  const bytes = Buffer.allocUnsafe(data.length + 12);
  bytes.writeUInt32BE(data.length, 0);
  bytes.write(name, 4, 'latin1');
  bytes.set(data, 8);
  bytes.writeUInt32BE(zlib().crc32(bytes.subarray(4, -4)), data.length + 8);
  return bytes;
}

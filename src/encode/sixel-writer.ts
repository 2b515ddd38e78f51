// An encoder for DEC's sixel format, which the "VT330/VT340 Programmer Reference Manual" specifies.
import { TRANSPARENT, unpack } from '../core/raster/index.js';
import { writeAscii, writeLongParameter } from './ansi/bytes.js';

export interface SixelImage {
  /** A colour's index for each pixel, row by row. */
  indexes: Uint8Array;
  width: number;
  /** A `TRANSPARENT` one is not painted. */
  colors: number[];
  /** The index that fills each band before the other colours are painted, so that its own shape need not be encoded. */
  base: number;
  /** How many times each pixel is repeated, across and down. */
  scale: number;
  /** The part of the scaled image that is written. */
  crop: { left: number; top: number; right: number; bottom: number };
}

export const BAND = 6;
/** A sixel is a column of six pixels, written as this character plus a bit for each. */
const EMPTY = 0x3f;
/** A gap and a run, each with a count. */
const MAX_BYTES_PER_MARK = 16;

/**
 * Writes an image in bands of six rows, and each band one colour at a time. A "mark" is a non-empty sixel of one
 * colour. Each colour's marks form a linked list from left to right, so the time is linear in the pixels, for any
 * palette size.
 */
export class SixelWriter {
  private out = new DataView(new ArrayBuffer(0));
  /** Each colour's leftmost mark, or 0. */
  private readonly firsts = new Int32Array(256);
  /** For each mark: its column times 64 plus its six bits, and the next mark of its colour. */
  private marks = new Int32Array(0);
  private nexts = new Int32Array(0);

  write(image: SixelImage): Uint8Array {
    const { width, colors, base } = image;
    const { left, top, right, bottom } = image.crop;
    if (this.marks.length <= BAND * width) {
      this.marks = new Int32Array(BAND * width + 1);
      this.nexts = new Int32Array(BAND * width + 1);
    }
    const opening = `\x1bP0;1;0q"1;1;${right - left};${bottom - top}${colors.map(definition).join('')}`;
    let at = writeAscii(this.reserve(0, opening.length + 2), 0, opening);
    for (let y = top; y < bottom; y += BAND) {
      const rows = Math.min(BAND, bottom - y);
      const out = this.reserve(at, MAX_BYTES_PER_MARK * (this.chainMarks(image, y, rows) + colors.length + 2));
      if (y > top) out.setUint8(at++, 0x2d /* - */);
      if (colors[base] !== TRANSPARENT) {
        at = writeRun(out, writeCounted(out, at, 0x23 /* # */, base), (1 << rows) - 1, right - left);
        out.setUint8(at++, 0x24 /* $ */);
      }
      for (let index = 0; index < colors.length; index++) at = this.writeColor(at, index, image);
    }
    return new Uint8Array(this.out.buffer, 0, writeAscii(this.out, at, '\x1b\\'));
  }

  /** Builds each colour's list of marks for one band. Returns the number of marks. */
  private chainMarks({ indexes, width, base, scale, crop }: SixelImage, y: number, rows: number): number {
    const { firsts, marks, nexts } = this;
    firsts.fill(0);
    let count = 0;
    const starts = Int32Array.from({ length: rows }, (_, row) => Math.floor((y + row) / scale) * width);
    for (let x = Math.ceil(crop.right / scale) - 1, end = Math.floor(crop.left / scale); x >= end; x--) {
      const before = count;
      for (let row = 0; row < rows; row++) {
        const index = indexes[(starts[row] + x) | 0];
        if (index === base) continue;
        const first = firsts[index];
        if (first > before) marks[first] |= 1 << row;
        else {
          marks[++count] = (x << BAND) | (1 << row);
          nexts[count] = first;
          firsts[index] = count;
        }
      }
    }
    return count;
  }

  private writeColor(at: number, index: number, { scale, crop }: SixelImage): number {
    const { out, marks, nexts } = this;
    let mark = this.firsts[index];
    if (mark === 0) return at;
    at = writeCounted(out, at, 0x23 /* # */, index);
    for (let x = crop.left; mark !== 0;) {
      const start = marks[mark];
      let length = 1;
      for (mark = nexts[mark]; mark !== 0 && marks[mark] === start + (length << BAND); mark = nexts[mark]) length++;
      const column = start >> BAND;
      const from = Math.max(x, column * scale);
      if (from > x) at = writeRun(out, at, 0, from - x);
      x = Math.min(crop.right, (column + length) * scale);
      at = writeRun(out, at, start & 63, x - from);
    }
    out.setUint8(at, 0x24 /* $ */);
    return at + 1;
  }

  private reserve(used: number, more: number): DataView {
    if (used + more > this.out.byteLength) {
      const larger = new Uint8Array(2 * (used + more));
      larger.set(new Uint8Array(this.out.buffer, 0, used));
      this.out = new DataView(larger.buffer);
    }
    return this.out;
  }
}

/** Channels are given in percent. An unpainted register is defined too, or tmux would blank the image. */
function definition(color: number, index: number): string {
  const percents = unpack(color === TRANSPARENT ? 0 : color).map((channel) => Math.round(channel / 2.55));
  return `#${index};2;${percents.join(';')}`;
}

function writeCounted(out: DataView, at: number, sign: number, count: number): number {
  out.setUint8(at, sign);
  return writeLongParameter(out, at + 1, count) - 1;
}

function writeRun(out: DataView, at: number, bits: number, length: number): number {
  if (length <= 3) {
    out.setInt32(at, (EMPTY + bits) * 0x010101, true);
    return at + length;
  }
  at = writeCounted(out, at, 0x21 /* ! */, length);
  out.setUint8(at, EMPTY + bits);
  return at + 1;
}

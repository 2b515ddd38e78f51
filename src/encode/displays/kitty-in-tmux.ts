import { cursorTo } from 'ansi-escapes';
import type { Frame } from '../../core/raster/index.js';
import { RESET_COLORS } from '../ansi/sequences.js';
import type { Display } from './display.js';
import type { Piece } from './image-encoder.js';
import { KittyEncoder, kitty, removeImage } from './kitty.js';

const PLACEHOLDER = '\u{10eeee}';
/** The combining marks that stand for 0, 1, 2 and so on, as the protocol lists them. */
const DIACRITICS = `305 30d-30e 310 312 33d-33f 346 34a-34c 350-352 357 35b 363-36f 483-487 592-595 597-599 59c-5a1
  5a8-5a9 5ab-5ac 5af 5c4 610-617 657-65b 65d-65e 6d6-6dc 6df-6e2 6e4 6e7-6e8 6eb-6ec 730 732-733 735-736 73a 73d
  73f-741 743 745 747 749-74a 7eb-7f1 7f3 816-819 81b-823 825-827 829-82d 951 953-954 f82-f83 f86-f87 135d-135f 17dd
  193a 1a17 1a75-1a7c 1b6b 1b6d-1b73 1cd0-1cd2 1cda-1cdb 1ce0 1dc0-1dc1 1dc3-1dc9 1dcb-1dcc 1dd1-1de6 1dfe 20d0-20d1
  20d4-20d7 20db-20dc 20e1 20e7 20e9 20f0 2cef-2cf1 2de0-2dff a66f a67c-a67d a6f0-a6f1 a8e0-a8f1 aab0 aab2-aab3
  aab7-aab8 aabe-aabf aac1 fe20-fe26 10a0f 10a38 1d185-1d189 1d1aa-1d1ad 1d242-1d244`
  .split(/\s+/)
  .flatMap((range) => {
    const [first, last = first] = range.split('-').map((digits) => parseInt(digits, 16));
    return Array.from({ length: last - first + 1 }, (_, index) => String.fromCodePoint(first + index));
  });

/**
 * A placeholder encodes its image's id: the low byte as its colour, from 16 to 255, which tmux does not change, and the
 * high byte as its third diacritic. All panes share the terminal's ids, so each process derives two from its pid.
 */
const HIGH_BYTE = 1 + (Math.floor(process.pid / 120) % 127);
const IDS = [16, 17].map((color) => (HIGH_BYTE << 24) + color + 2 * (process.pid % 120));

/** tmux drops a sequence of over a megabyte. */
const COMMANDS_PER_PASSTHROUGH = 200;

/** Wraps commands in as few passthrough sequences as possible, since tmux may skip a sequence while it redraws. */
const passThrough = (commands: string[]): string[] =>
  Array.from({ length: Math.ceil(commands.length / COMMANDS_PER_PASSTHROUGH) }, (_, index) => {
    const some = commands.slice(index * COMMANDS_PER_PASSTHROUGH, (index + 1) * COMMANDS_PER_PASSTHROUGH);
    return `\x1bPtmux;${some.join('').replaceAll('\x1b', '\x1b\x1b')}\x1b\\`;
  });

/** The image passes through tmux, and shows wherever tmux draws its Unicode placeholders, which are text. */
export const kittyInTmux: Display = {
  ...kitty,
  cleanUp: passThrough(IDS.map(removeImage)).join(''),
  encoder: (layout, { tolerance }, terminal) => new PlaceholderEncoder(layout, tolerance, terminal),
};

class PlaceholderEncoder extends KittyEncoder {
  protected override backdrop(): string {
    return '';
  }

  protected override image(frame: Frame): Piece[] {
    return this.place(frame, 0, IDS[0], '', (row) => (row > 0 ? '\n' : ''));
  }

  protected override replaceImage(frame: Frame, skippedRows: number): Piece[] {
    const { column, row } = this.layout;
    const moveTo = (down: number) => cursorTo(column, row + skippedRows + down);
    return this.place(frame, skippedRows, IDS[this.frames++ % 2], this.transientKey, moveTo);
  }

  private place(frame: Frame, skippedRows: number, id: number, keys: string, moveTo: (row: number) => string): Piece[] {
    const { width, height } = this.layout.cells;
    // Without a placement id, Ghostty up to 1.3.1 keeps every frame's placement and draws with the oldest size.
    const image = this.transmit(frame, skippedRows, `,i=${id},p=1,U=1${this.boxKeys(skippedRows)}${keys}`);
    // A placeholder with no diacritics continues the one to its left.
    const rows = DIACRITICS.slice(0, height - skippedRows).map(
      (mark, row) =>
        moveTo(row) + PLACEHOLDER + mark + DIACRITICS[0] + DIACRITICS[HIGH_BYTE] + PLACEHOLDER.repeat(width - 1),
    );
    return [...passThrough(image), Buffer.from(`\x1b[38;5;${id & 255}m${rows.join('')}${RESET_COLORS}`)];
  }
}

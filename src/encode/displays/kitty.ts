import { cursorTo } from 'ansi-escapes';
import { TRANSPARENT, type Frame } from '../../core/raster/index.js';
import { DEFAULT_TOLERANCE } from '../ansi/swar-color.js';
import { AdaptivePalette } from '../palette/adaptive.js';
import { PngWriter, compress, type FilteredImage } from '../png-writer.js';
import { cellOf, type Capabilities, type Display, type Layout } from './display.js';
import { ImageEncoder, downscaleFactor, type Piece } from './image-encoder.js';
import { Patcher } from './patcher.js';

/** Frames alternate between two ids, since retransmitting the image that is on screen makes it blink. */
const IDS = [3473001, 3473002];
const CHUNK = 4096;
/** A stalled terminal can lose a patch, so a whole image is sent after this many patches. */
const MAX_PATCHES = 30;

/** `q=2` tells the terminal not to answer. */
const command = (keys: string, payload = ''): string => `\x1b_G${keys},q=2${payload && `;${payload}`}\x1b\\`;
export const removeImage = (id: number): string => command(`a=d,d=I,i=${id}`);

/** Takes a terminal's name. kitty before 0.48 drops any command that has the key `N`. */
export const supportsTransientImages = (name = ''): boolean =>
  /^kitty\((0\.(4[89]|[5-9]\d|\d{3})|[1-9]\d*)\./.test(name);

/** Splits an image into the protocol's chunked commands. Each list of keys must end in a comma. */
function inChunks(image: FilteredImage, firstKeys: string, laterKeys = ''): string[] {
  const data = compress(image).toString('base64');
  return Array.from({ length: Math.ceil(data.length / CHUNK) }, (_, index) => {
    const end = (index + 1) * CHUNK;
    return command(
      `${index === 0 ? firstKeys : laterKeys}m=${Number(end < data.length)}`,
      data.slice(end - CHUNK, end),
    );
  });
}

/** The kitty graphics protocol: each frame is a PNG, which the terminal scales to its cells. */
export const kitty: Display = {
  hasPixels: true,
  showsAlpha: true,
  cleanUp: IDS.map(removeImage).join(''),
  worksOn: ({ hasKitty = false }) => hasKitty,
  pixelsPerCell(cells, terminal, maxPixels) {
    const cell = cellOf(terminal);
    // A whole number of pixels to a row lets the caption's row be cut off exactly.
    const height = Math.max(2, Math.floor(cell.height / downscaleFactor(cells, cell, maxPixels)));
    return { width: (cell.width * height) / cell.height, height };
  },
  // Other terminals that have the protocol cannot edit an image.
  encoder: (layout, { tolerance }, terminal) =>
    new (terminal.name?.startsWith('kitty') ? PatchingEncoder : KittyEncoder)(layout, tolerance, terminal),
};

export class KittyEncoder extends ImageEncoder {
  protected readonly writer = new PngWriter();
  /** Discarded permanently once a frame has too many colours for a palette. */
  protected palette: AdaptivePalette | undefined;
  protected frames = 0;
  /** Used only for frames of an animation. A still image stays in the scrollback, so the terminal may cache it. */
  protected readonly transientKey: string;

  constructor(
    layout: Layout,
    protected readonly tolerance = DEFAULT_TOLERANCE,
    { hasTransientImages }: Capabilities = {},
  ) {
    super(layout);
    this.transientKey = hasTransientImages ? ',N=1' : '';
    this.palette = new AdaptivePalette({ maxColors: 255, tolerance, targetError: tolerance / 4 });
  }

  protected backdrop(): string {
    return kitty.cleanUp!;
  }

  protected image(frame: Frame): Piece[] {
    return this.transmit(frame, 0, this.layout.isExact ? '' : this.boxKeys(0));
  }

  protected replaceImage(frame: Frame, skippedRows: number): Piece[] {
    const { column, row, isExact } = this.layout;
    const box = isExact ? '' : this.boxKeys(skippedRows);
    const image = this.transmit(frame, skippedRows, `,i=${IDS[this.frames++ % 2]},C=1${box}${this.transientKey}`);
    return [cursorTo(column, row + skippedRows), ...image, removeImage(IDS[this.frames % 2])];
  }

  /** The cells that an image is scaled to. */
  protected boxKeys(skippedRows: number): string {
    const { width, height } = this.layout.cells;
    return `,c=${width},r=${height - skippedRows}`;
  }

  protected transmit(frame: Frame, skippedRows: number, moreKeys: string): string[] {
    return inChunks(this.filter(frame, skippedRows * this.layout.pixelsPerCell.height), `a=T,f=100${moreKeys},`);
  }

  private filter(frame: Frame, top: number): FilteredImage {
    const { palette, writer } = this;
    const indexes = frame.alpha ? undefined : palette?.index(frame);
    const start = top * frame.width;
    if (indexes && palette!.worstError <= this.tolerance) {
      return writer.indexed(indexes.subarray(start), frame.width, palette!.colors);
    }
    this.palette = undefined;
    return writer.truecolor(frame.pixels.subarray(start), frame.width, frame.alpha?.subarray(start));
  }
}

/**
 * Sends only changes, as edits to the image on screen. Frames that fit a palette are cheaper to send whole, and
 * transparent frames cannot be patched.
 */
class PatchingEncoder extends KittyEncoder {
  private patcher: Patcher | undefined;
  private patchesLeft = 0;
  private skippedRows = 0;

  protected override replaceImage(frame: Frame, skippedRows: number): Piece[] {
    const isOpaque = frame.background !== TRANSPARENT;
    if (this.patcher && isOpaque && skippedRows === this.skippedRows && this.patchesLeft-- > 0) {
      return this.edit(this.patcher, frame);
    }
    const whole = super.replaceImage(frame, skippedRows);
    this.patcher = isOpaque && !this.palette ? new Patcher(frame, this.tolerance) : undefined;
    this.patchesLeft = MAX_PATCHES;
    this.skippedRows = skippedRows;
    return whole;
  }

  private edit(patcher: Patcher, frame: Frame): Piece[] {
    const from = this.skippedRows * this.layout.pixelsPerCell.height;
    const patch = patcher.next(frame, from);
    if (!patch) return [];
    // kitty reads which frame is edited from the last chunk.
    const editing = 'a=f,r=1,';
    const keys = `${editing}f=100,i=${IDS[(this.frames - 1) % 2]},y=${patch.top - from}${this.transientKey},`;
    return inChunks(this.writer.truecolor(patch.pixels, frame.width), keys, editing);
  }
}

import { STROKE_FACE } from '../../core/fire/index.js';
import type { Size } from '../../core/geometry/index.js';
import type { Area } from '../../core/light/index.js';
import { clamp } from '../../core/math.js';
import {
  blend,
  emptyCoverage,
  type Coverage,
  type Frame,
  type Letter,
  type Projection,
} from '../../core/raster/index.js';
import type { Lettering } from '../scene.js';

/** A line under the map: text, optionally followed by a colour scale and the label for the scale's upper end. */
export interface Legend {
  text: string;
  scale?: { colorAt: (share: number) => number; end: string };
}

export interface MarginSettings {
  ruler?: boolean;
  hasLegend?: boolean;
}

const TEXT_COLOR = 0xc8ccd8;
/** The size of a character in an image, in units of the stroke font. */
const DRAWN_CHARACTER = { width: 6, height: 12 };
const UNITS_IN_PICTURE = 640;

/** The rulers above and left of a map, and the legend below. Text is terminal characters if possible, or else drawn. */
export class Margins {
  readonly left: number;
  readonly top: number;
  readonly bottom: number;
  /** In pixels. */
  private readonly unit: number;
  private readonly character: Size;
  private words: { text: string; x: number; y: number }[] = [];
  private rendered = { key: '', letters: [] as Letter[][], strokes: undefined as Coverage | undefined };

  /** The map coordinates at which the rulers end. */
  private readonly map: Size;

  constructor(
    shown: Area,
    private readonly settings: MarginSettings,
    private readonly lettering: Lettering & Size,
  ) {
    const map = (this.map = { width: shown.x + shown.width, height: shown.y + shown.height });
    const unit = (this.unit =
      Math.max(3, Math.round((2 * Math.max(lettering.width, lettering.height)) / UNITS_IN_PICTURE)) / 2);
    const drawn = { width: DRAWN_CHARACTER.width * unit, height: DRAWN_CHARACTER.height * unit };
    const { width, height } = (this.character = lettering.showsLetters ? lettering.cell : drawn);
    this.left = settings.ruler ? (String(Math.floor(map.height)).length + 1) * width : 0;
    this.top = settings.ruler ? height : 0;
    this.bottom = settings.hasLegend ? height : 0;
  }

  get isEmpty(): boolean {
    return this.top + this.bottom === 0;
  }

  inside({ width, height }: Size): Size {
    return { width: Math.max(1, width - this.left), height: Math.max(1, height - this.top - this.bottom) };
  }

  around({ width, height }: Size): Size {
    return { width: width + this.left, height: height + this.top + this.bottom };
  }

  /** `isGridded` puts the numbers at the middles of cells, as `--at` counts them. */
  draw(frame: Frame, picture: Frame, camera: Projection, isGridded: boolean, legend: Legend | undefined): void {
    frame.pixels.fill(0);
    for (let y = 0; y < Math.min(picture.height, frame.height - this.top) && frame.width > this.left; y++) {
      const row = picture.pixels.subarray(y * picture.width, (y + 1) * picture.width);
      frame.pixels.set(row, (y + this.top) * frame.width + this.left);
    }
    this.words = [];
    if (this.settings.ruler) this.drawRuler(frame, picture, camera, isGridded ? 0.5 : 0);
    if (legend) this.drawLegend(frame, legend);
    this.drawWords(frame);
  }

  private drawRuler(frame: Frame, picture: Size, { scale, offsetX, offsetY }: Projection, half: number): void {
    const { map, left, top, character } = this;
    const minStep =
      Math.max((String(Math.floor(map.width)).length + 2) * character.width, 2 * character.height) / scale;
    const power = 10 ** Math.max(0, Math.floor(Math.log10(minStep)));
    const step = power * [1, 2, 5, 10].find((times) => power * times >= minStep)!;
    const marks = (length: number, offset: number, pixels: number) => {
      const first = Math.max(0, Math.ceil((-offset / scale - half) / step));
      return Array.from({ length: Math.ceil(pixels / scale / step) + 1 }, (_, index) => (first + index) * step)
        .map((value) => ({ text: String(value), value, at: Math.floor((value + half) * scale + offset) }))
        .filter(({ value, at }) => value + half <= length && at < pixels);
    };
    const [columns, rows] = [marks(map.width, offsetX, picture.width), marks(map.height, offsetY, picture.height)];
    // A digit in a terminal starts on its column; a drawn number is centred on it.
    const centring = this.lettering.showsLetters ? 0 : 0.5;
    for (const { text, at } of columns) {
      this.words.push({ text, x: left + at - centring * text.length * character.width, y: 0 });
    }
    for (const { text, at } of rows) {
      this.words.push({
        text,
        x: left - (text.length + 1) * character.width,
        y: top + at - centring * character.height,
      });
    }
    const arm = this.lettering.showsLetters ? 0 : Math.round(1.5 * this.unit);
    for (const x of columns.map(({ at }) => left + at)) {
      for (const y of rows.map(({ at }) => top + at)) {
        for (let out = -arm; out <= arm; out++) {
          for (const pixel of new Set([y * frame.width + x + out, (y + out) * frame.width + x])) {
            frame.pixels[pixel] = blend(frame.pixels[pixel], TEXT_COLOR, arm > 0 ? 0.45 : 0.2);
          }
        }
      }
    }
  }

  private drawLegend(frame: Frame, { text, scale }: Legend): void {
    const { width, height } = this.character;
    const y = Math.max(0, frame.height - height);
    this.words.push({ text, x: this.left, y });
    if (!scale) return;
    const start = this.left + (text.length + 1) * width;
    const length = clamp(frame.width - start - (scale.end.length + 1) * width, 0, 32 * width);
    for (let x = 0; x < length; x++) {
      const color = scale.colorAt(x / Math.max(1, length - 1));
      for (let row = y + Math.floor(height / 5); row < frame.height - Math.floor(height / 5); row++) {
        frame.pixels[row * frame.width + start + x] = color;
      }
    }
    this.words.push({ text: scale.end, x: start + length + width, y });
  }

  private drawWords(frame: Frame): void {
    const key = JSON.stringify(this.words);
    if (key !== this.rendered.key) {
      const isText = this.lettering.showsLetters;
      this.rendered = {
        key,
        letters: isText ? this.lettersIn(frame) : [],
        strokes: isText ? undefined : this.strokesIn(frame),
      };
    }
    frame.letters = this.rendered.letters;
    this.rendered.strokes?.values.forEach((cover, pixel) => {
      if (cover > 0) frame.pixels[pixel] = blend(frame.pixels[pixel], TEXT_COLOR, cover);
    });
  }

  private lettersIn(frame: Size): Letter[][] {
    const { width, height } = this.character;
    const rows = Array.from({ length: Math.ceil(frame.height / height) }, () => new Map<number, Letter>());
    for (const { text, x, y } of this.words) {
      [...text].forEach((letter, index) => {
        const column = Math.floor(x / width) + index;
        if (column < 0 || column >= frame.width / width) return;
        rows[Math.floor(y / height)]?.set(column, { text: letter, column, width: 1, fore: { rgb: TEXT_COLOR } });
      });
    }
    return rows.map((row) => [...row.values()].sort((a, b) => a.column - b.column));
  }

  private strokesIn(frame: Size): Coverage {
    const strokes = emptyCoverage(frame);
    for (const { text, x: left, y: top } of this.words) {
      let pen = Math.round(left) + 1.5;
      for (const word of text.split(' ')) {
        const { paths, width } = STROKE_FACE.set(word, 1);
        const placed = paths.map((path) =>
          path.map(({ x, y }) => ({ x: pen + x * this.unit, y: Math.round(top) + (3 + y) * this.unit })),
        );
        STROKE_FACE.draw(strokes, placed, this.unit);
        pen += (width + STROKE_FACE.space) * this.unit;
      }
    }
    return strokes;
  }
}

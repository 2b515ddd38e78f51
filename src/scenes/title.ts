import {
  CAP_HEIGHT,
  LINE_GAP,
  TextLayout,
  blurred,
  figureOf,
  lettersOf,
  stretchedTo,
  type Fire,
  type Layout,
  type TextOptions,
} from '../core/fire/index.js';
import type { Size } from '../core/geometry/index.js';
import { clamp, mix, smoothstep } from '../core/math.js';
import { blend, type Frame } from '../core/raster/index.js';
import { cellsOf, type Stage } from './scene.js';

/** The fractions of the picture's height that the title may take. The first that makes it large enough is used. */
const HEIGHT_FRACTIONS = [0.23, 0.36, 0.5];
/** The smallest capital that counts as large enough, as a fraction of the picture's height. */
const MIN_CAP_HEIGHT = 0.05;
/** How far letters may be condensed, as a fraction of their width. Narrower letters are mistaken for each other. */
const MIN_WIDTH_SCALE = 0.7;
/** The shadow's opacity right beside a letter. */
const SHADOW_OPACITY = 0.8;
/** The shades of the palette at the top and the foot of a line, and how much white is added to them. */
const INK = { top: 1, foot: 0.58, white: 0.3 };
/** The mean heat of sparks and flame tips. The title stays at the top unless moving it uncovers more than this. */
const STRAY_HEAT = 0.04;
const CHARACTER_COLORS = { fore: { rgb: 0xffffff }, back: { rgb: 0 } };

/** Draws over a finished frame, in the colours of a palette. */
export type Overlay = (frame: Frame, palette: Int32Array) => void;

/** Text over a scene, along the top, or along the bottom if that hides less of the fire. */
export class Title {
  private readonly layout: TextLayout;

  constructor(
    text: string,
    private readonly options: TextOptions = {},
  ) {
    this.layout = new TextLayout(text, options);
  }

  /** Whether the title is legible on this stage. */
  fits(stage: Stage): boolean {
    return this.charactersOn(stage) !== undefined || this.layout.layOut(stage).unit >= 1;
  }

  overlayFor(stage: Stage, fire: Fire): Overlay {
    const lines = this.charactersOn(stage);
    return lines ? characterOverlay(lines, stage, fire) : this.drawnOverlay(stage, fire);
  }

  private blockIn({ width, height }: Size): Layout | undefined {
    const blocks = HEIGHT_FRACTIONS.map((fraction) =>
      this.layout.layOut({ width: 0.98 * width, height: Math.ceil(fraction * height) }, MIN_WIDTH_SCALE),
    );
    // An outline font needs more pixels to be legible than the built-in stroke font.
    const minUnit = Math.max(this.options.font ? 1.5 : 1, (MIN_CAP_HEIGHT * height) / CAP_HEIGHT);
    return blocks.find(({ unit }) => unit >= minUnit) ?? blocks.findLast(({ unit }) => unit >= 1);
  }

  /** The title as lines of terminal characters, for when drawn letters would hide the scene. Otherwise undefined. */
  private charactersOn(stage: Stage): string[][] | undefined {
    if (!stage.showsLetters || this.options.font) return undefined;
    const { width, height, hasTallPixels, color } = stage;
    if (color !== 'none' && this.blockIn({ width, height: hasTallPixels ? height >> 1 : height })) return undefined;
    const cells = cellsOf(stage);
    const maxLength = Math.max(1, cells.width - 2);
    // A line ends at a space if it can.
    const line = new RegExp(`\\S.{0,${maxLength - 1}}(?= |$)|\\S{${maxLength}}`, 'gu');
    const lines = this.layout.paragraphs.flatMap(
      (words) =>
        words
          .join(' ')
          .normalize()
          .replace(/\p{Bidi_Control}/gu, '')
          .match(line) ?? [''],
    );
    return lines.length <= cells.height ? lines.map((text) => lettersOf(text && ` ${text} `)) : undefined;
  }

  private drawnOverlay(stage: Stage, fire: Fire): Overlay {
    const { layout } = this;
    const stretch = layout.stretchOn(stage);
    const size = { width: stage.width, height: Math.floor(stage.height / stretch) };
    const block = this.blockIn(size) ?? layout.layOut(size);
    const { unit, pitch, height } = block;
    const margin = Math.min(Math.max(1, 0.04 * size.height), (size.height - height) / 2);
    const textWidth = Math.max(...block.lines.map(({ width }) => width)) * unit;
    const isLow = hidesLessAtBottom(fire, { width: textWidth, height: (height + margin) * stretch });
    const top = layout.snap(isLow ? size.height - margin - height - 0.5 : margin, unit);
    const cover = stretchedTo(stage, layout.draw(block, size, top).values, stretch);
    const radius = Math.max(1, Math.round(0.9 * unit));
    const shadow = figureOf(
      blurred(blurred(cover, stage, radius), stage, radius).map(
        (near) => SHADOW_OPACITY * smoothstep(0.002, 0.25, near),
      ),
    );
    const letters = figureOf(cover);
    const shades = Array.from({ length: stage.height }, (_, y) =>
      mix(INK.top, INK.foot, clamp((((y / stretch - top + unit) % pitch) - unit) / (pitch - LINE_GAP * unit), 0, 1)),
    );
    return ({ pixels, width }, palette) => {
      const inks = shades.map((shade) => blend(palette[Math.round(shade * (palette.length - 1))], 0xffffff, INK.white));
      shadow.pixels.forEach((at, index) => (pixels[at] = blend(pixels[at], 0, shadow.cover[index])));
      letters.pixels.forEach(
        (at, index) => (pixels[at] = blend(pixels[at], inks[Math.floor(at / width)], letters.cover[index])),
      );
    };
  }
}

function characterOverlay(lines: string[][], stage: Stage, fire: Fire): Overlay {
  const cells = cellsOf(stage);
  const margin = Math.min(1, cells.height - lines.length);
  const isLow = hidesLessAtBottom(fire, {
    width: Math.max(...lines.map(({ length }) => length)) * stage.cell.width,
    height: (lines.length + margin) * stage.cell.height,
  });
  const top = isLow ? cells.height - margin - lines.length : margin;
  const letters = Array.from({ length: cells.height }, (_, row) =>
    (lines[row - top] ?? [])
      .map((text, at, { length }) => ({
        text,
        column: at + ((cells.width - length) >> 1),
        width: 1,
        ...CHARACTER_COLORS,
      }))
      .filter(({ column }) => column >= 0 && column < cells.width),
  );
  return (frame) => (frame.letters = letters);
}

/** Compares the heat that a horizontally centred box would cover at the top and at the bottom. */
function hidesLessAtBottom(fire: Fire, box: Size): boolean {
  const { width, height } = fire;
  let gain = 0;
  fire.heatMap().forEach((heat, pixel) => {
    if (heat === 0 || Math.abs((pixel % width) - width / 2) > box.width / 2) return;
    const y = Math.floor(pixel / width);
    gain += heat * (Number(y < box.height) - Number(y >= height - box.height));
  });
  return gain > STRAY_HEAT * box.width * box.height;
}

import { clamp, smoothstep } from '../math.js';
import { TRANSPARENT, blend, luma, screen, shaded, toOklab, type Frame } from '../raster/index.js';
import type { Box } from './fluid/lattice.js';
import { buildPalette, isExact, type Palette } from './palette.js';
import type { Shading } from './sources/source.js';

export interface Colors {
  palette?: Palette;
  /** How many shades the palette is blended into. Each style has its own default. */
  paletteSize?: number;
  /** 0xRRGGBB or `TRANSPARENT`. */
  background?: number;
  /** The colour that shows through a transparent background, if it is known. The flames' edges blend into it. */
  behind?: number;
}

/** At this heat a flame is opaque. A cooler flame keeps this heat's colour and becomes more transparent. */
const OPAQUE_HEAT = 0.36;
/** On a pale background the hottest shades would vanish, so the palette ends here. */
const MAX_HEAT_ON_PALE = 0.8;
/** A background is pale if it is within this distance of a hot shade, in Oklab. */
const PALE_DISTANCE = 0.2;

/** The fraction of the light from behind that an opaque flame blocks. */
const SOOT = 0.8;

/** Turns heat into pixels. */
export class HeatPainter {
  /** One colour per shade of heat, from cold to hot, on the background. */
  readonly colors: Int32Array;
  /** Each shade's colour on a black background. */
  private readonly shades: Int32Array;
  /** Each shade's colour before it is blended with a background, and its opacity from 0 to 255. */
  private readonly flameColors: Int32Array;
  private readonly opacity: Uint8Array;
  /** The colour of letters on a pale background, where their glow would not show. */
  private readonly ink: number | undefined;
  private readonly backdrop: number | undefined;

  /** Gives the nearest colour of an exact palette. */
  private readonly snap: ((color: number) => number) | undefined;

  constructor({ palette = 'fire', background = 0, behind }: Colors, paletteSize: number) {
    const shades = (this.shades = buildPalette(palette, paletteSize));
    const size = shades.length;
    const shadeAt = (heat: number) => shades[Math.round(heat * (size - 1))];
    const backdrop = (this.backdrop = background === TRANSPARENT ? behind : background);
    if (isExact(palette, paletteSize)) {
      this.snap = nearestAmong(palette as number[]);
      this.opacity = Uint8Array.from(shades, (_, shade) => (shade === 0 ? 0 : 255));
      this.colors = this.flameColors = shades.map((color, shade) => (shade === 0 ? background : color));
      return;
    }
    const isPale =
      backdrop !== undefined &&
      luma(backdrop) > 128 &&
      distance(toOklab(backdrop), toOklab(shadeAt(0.9))) < PALE_DISTANCE;
    const heats = Array.from({ length: size }, (_, shade) => (shade / (size - 1)) * (isPale ? MAX_HEAT_ON_PALE : 1));
    const edge = shadeAt(OPAQUE_HEAT) || shades[size - 1];
    const opacityAt = (heat: number) =>
      Math.max(
        clamp(luma(shadeAt(heat)) / Math.max(1, luma(edge)), 0, 1) * Math.min(1, 40 * heat),
        smoothstep(0, OPAQUE_HEAT, heat),
      );
    this.opacity = Uint8Array.from(heats, (heat) => Math.round(255 * opacityAt(heat)));
    this.flameColors = Int32Array.from(heats, (heat) => (heat < OPAQUE_HEAT ? edge : shadeAt(heat)));
    this.ink = isPale ? shadeAt(0.22) : undefined;
    const shown = (color: number, shade: number) => {
      if (backdrop === undefined) return this.opacity[shade] < 110 ? TRANSPARENT : color;
      return background === TRANSPARENT && this.opacity[shade] < 6
        ? TRANSPARENT
        : blend(backdrop, color, this.opacity[shade] / 255);
    };
    this.colors = background === 0 ? shades : this.flameColors.map(shown);
  }

  draw(frame: Frame, heat: Float32Array, look: Shading | undefined): void {
    const { pixels, alpha } = frame;
    const isSoft = alpha !== undefined && this.colors[0] === TRANSPARENT;
    const lastShade = this.colors.length - 1;
    colorIn(pixels, heat, isSoft ? this.flameColors : this.colors);
    frame.background = this.colors[0];
    if (!isSoft) alpha?.fill(255);
    for (let at = 0; isSoft && at < pixels.length; at++) {
      if ((alpha[at] = this.opacity[(heat[at] * lastShade + 0.5) | 0]) === 0) pixels[at] = TRANSPARENT;
    }
    if (look) this.drawFigure(frame, heat, look, 1);
  }

  /** Composites the heat within `box` over the frame. `brightness` scales the colours of the source's picture. */
  drawOver(frame: Frame, heat: Float32Array, box: Box, look: Shading | undefined, brightness: number): void {
    const { pixels, width } = frame;
    for (let y = box.top; y < box.bottom; y++) {
      for (let at = y * width + box.left, end = y * width + box.right; at < end; at++) {
        if (heat[at] !== 0) pixels[at] = this.over(pixels[at], heat[at]);
      }
    }
    if (look) this.drawFigure(frame, heat, look, brightness);
  }

  /** Composites a flame over a colour: its soot darkens the colour, and its light is added with a screen blend. */
  private over(behind: number, heat: number): number {
    const shade = (heat * (this.shades.length - 1) + 0.5) | 0;
    return screen(blend(behind, 0, (SOOT * this.opacity[shade]) / 255), this.shades[shade]);
  }

  private drawFigure(
    { pixels, alpha }: Frame,
    heat: Float32Array,
    { figure, picture }: Shading,
    brightness: number,
  ): void {
    const { ink, backdrop } = this;
    if (!figure || (!picture && ink === undefined)) return;
    for (let index = 0; index < figure.pixels.length; index++) {
      const at = figure.pixels[index];
      // Heat on a pixel of the source's picture is either a flame in front of it or its own glow.
      const color = picture ? this.over(shaded(picture[index], brightness), heat[at]) : ink!;
      const cover = figure.cover[index];
      if (this.snap) {
        if (cover < 0.5) continue;
        pixels[at] = this.snap(color);
        if (alpha) alpha[at] = 255;
      } else if (alpha && alpha[at] < 255) {
        const total = cover + (alpha[at] / 255) * (1 - cover);
        pixels[at] = blend(Math.max(0, pixels[at]), color, cover / total);
        alpha[at] = Math.ceil(255 * total);
      } else if (pixels[at] !== TRANSPARENT || backdrop !== undefined) {
        pixels[at] = blend(pixels[at] === TRANSPARENT ? backdrop! : pixels[at], color, cover);
      } else if (cover >= 0.5) pixels[at] = color;
    }
  }
}

const distance = (a: number[], b: number[]): number => Math.hypot(a[0] - b[0], a[1] - b[1], a[2] - b[2]);

function nearestAmong(colors: readonly number[]): (color: number) => number {
  const choices = colors.map((color) => ({ color, lab: toOklab(color) }));
  return (color) => {
    const lab = toOklab(color);
    return choices.reduce((a, b) => (distance(b.lab, lab) < distance(a.lab, lab) ? b : a)).color;
  };
}

/** Maps heat to colours. Unrolled by four, because V8 repeats its checks on all three arrays in every iteration. */
function colorIn(pixels: Int32Array, heat: Float32Array, colors: Int32Array): void {
  const lastShade = colors.length - 1;
  const paint = (at: number) => (pixels[at] = colors[(heat[at] * lastShade + 0.5) | 0]);
  for (let at = pixels.length & ~3; at < pixels.length; at++) paint(at);
  for (let at = 0, end = pixels.length & ~3; at < end; at += 4) {
    paint(at);
    paint(at | 1);
    paint(at | 2);
    paint(at | 3);
  }
}

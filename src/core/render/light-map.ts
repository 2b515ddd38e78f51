import type { Size } from '../geometry/index.js';
import type { Illumination } from '../light/index.js';
import { clamp } from '../math.js';
import { lighten, toLinear, type Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import { forEachCratePixel } from './crate-faces.js';
import { FaceScanner, forEachRun } from './faces.js';
import { LIGHT_UNIT, type LightBuffer } from './light-buffer.js';
import { ART_GLOSS } from './theme.js';
import { tone, untone } from './tone.js';

/** The light alone, as a picture to multiply art with. */
export interface LightMap extends Size {
  pixels: Int32Array;
  /** True if the pixels are 0xAABBGGRR, the byte order of an `ImageData`. Otherwise they are 0xRRGGBB. */
  isRgba: boolean;
}

const STEPS = LIGHT_UNIT >> 2;
const LAST_STEP = 6 * STEPS - 1;
const tables = { key: '', values: /* @__PURE__ */ new Int32Array(3 * (LAST_STEP + 1)) };

/** Converts 0xRRGGBB to the light map's pixel format. */
export const inOrderOf = ({ isRgba }: LightMap, color: number): number =>
  isRgba ? 0xff000000 | ((color & 255) << 16) | (color & 0xff00) | (color >> 16) : color;

export function toneMap(map: LightMap, buffer: LightBuffer, ambient: number): void {
  const { pixels, width, height, isRgba } = map;
  // A lookup table for each channel, which adds the ambient light, tone-maps, and shifts the result into position.
  const key = `${ambient} ${isRgba}`;
  if (tables.key !== key) {
    const shifts = isRgba ? [0, 8, 16] : [16, 8, 0];
    toLinear(ambient).forEach((light, channel) => {
      for (let step = 0, base = untone(light); step <= LAST_STEP; step++) {
        tables.values[channel * (LAST_STEP + 1) + step] =
          (isRgba ? 0xff000000 : 0) | (tone(base + (ART_GLOSS * step) / STEPS) << shifts[channel]);
      }
    });
    tables.key = key;
  }
  for (let y = 0; y < height; y += 2) {
    toneCoarse(pixels, buffer, y, width, tables.values);
    if (y + 1 < height) pixels.copyWithin((y + 1) * width, y * width, (y + 1) * width);
    toneFine(map, buffer, y, tables.values);
  }
}

/** Extends the floor's light into the faces of solid cells and crates, so that a game's wall tiles are visible. */
export function lightFaces(map: LightMap, visibility: Visibility, viewport: Viewport, level: Illumination): void {
  const { pixels } = map;
  const black = pixels[0] & 0xff000000;
  let fades: Int32Array | undefined;
  const paint = (source: number, pixel: number, step: number, count: number, aside: number) => {
    const color = pixels[source];
    if (color === black) return;
    for (let deep = 0; deep < count; deep++, pixel = (pixel + step) | 0) {
      const faded = dimmed(color, fades![Math.max(deep, aside - 1)]);
      pixels[pixel] = pixels[pixel] === black ? black | faded : lighten(pixels[pixel], faded);
    }
  };
  new FaceScanner((face) => {
    fades ??= new Int32Array(face.depth).map((_, deep) => fadeAt(deep / face.depth));
    forEachRun(face, map, paint);
  }).scan(visibility, viewport, level.fog?.explored.lines);
  forEachCratePixel(visibility, viewport, level, (pixel, source, depth) => {
    pixels[pixel] = black | lighten(pixels[pixel], dimmed(pixels[source], fadeAt(depth)));
  });
}

/** The fraction of a colour that remains at a depth, in 256ths. The exponent makes the fade linear in light. */
const fadeAt = (depth: number): number => (256 * clamp(1 - depth, 0, 1) ** 0.4) | 0;

const dimmed = (color: number, fade: number): number =>
  ((Math.imul(color & 0xff00ff, fade) & 0xff00ff00) | (Math.imul(color & 0xff00, fade) & 0xff0000)) >>> 8;

const stepOf = (light: number): number => Math.min(light >>> 2, LAST_STEP);

const colorIn = (table: Int32Array, red: number, green: number, blue: number): number =>
  table[stepOf(red)] | table[stepOf(green) + (LAST_STEP + 1)] | table[stepOf(blue) + 2 * (LAST_STEP + 1)];

function toneCoarse(
  pixels: Int32Array,
  { coarse, columns }: LightBuffer,
  y: number,
  width: number,
  table: Int32Array,
): void {
  let at = Math.imul(3 * columns, y >> 1);
  let pixel = Math.imul(y, width);
  for (const end = (pixel + width - 1) | 0; pixel < end; pixel = (pixel + 2) | 0, at = (at + 3) | 0) {
    pixels[pixel] = pixels[(pixel + 1) | 0] = colorIn(table, coarse[at], coarse[(at + 1) | 0], coarse[(at + 2) | 0]);
  }
  if (width & 1) pixels[pixel] = colorIn(table, coarse[at], coarse[at + 1], coarse[at + 2]);
}

function toneFine(
  { pixels, width, height }: LightMap,
  { coarse, fine, hasFine, columns }: LightBuffer,
  y: number,
  table: Int32Array,
): void {
  const start = Math.imul(columns, y >> 1);
  const flags = hasFine.subarray(start, start + columns);
  for (let column = flags.indexOf(1); column >= 0; column = flags.indexOf(1, column + 1)) {
    const block = 3 * (start + column);
    for (let part = 0, at = 4 * block; part < 4; part++, at += 3) {
      const x = 2 * column + (part & 1);
      if (x >= width || y + (part >> 1) >= height) continue;
      pixels[(y + (part >> 1)) * width + x] = colorIn(
        table,
        coarse[block] + fine[at],
        coarse[block + 1] + fine[at + 1],
        coarse[block + 2] + fine[at + 2],
      );
    }
  }
}

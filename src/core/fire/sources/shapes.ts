import { named } from '../../errors.js';
import type { Point, Size } from '../../geometry/index.js';
import { TAU, smoothstep } from '../../math.js';
import { emptyCoverage, strokePath } from '../../raster/index.js';
import { drawCampfire } from './logs.js';
import { burningShading } from './shading.js';
import { Sketch } from './sketch.js';
import { line, type Source } from './source.js';

const curve = (at: (angle: number) => Point): Point[] => Array.from({ length: 65 }, (_, step) => at((TAU * step) / 64));
const corners = (...xy: number[]): Point[] =>
  [...xy, xy[0], xy[1]].flatMap((x, at, all) => (at % 2 ? [] : { x, y: all[at + 1] }));

/** A figure's radius and the row of its middle: low in the picture, to leave room for its flames. */
function placeOf({ width, height }: Size): [number, number] {
  const radius = Math.min(0.28 * height, 0.33 * width);
  return [radius, Math.min(height - 1.25 * radius, height / 2 + 0.6 * radius)];
}

/** A source that strokes a path. The path is centred on the origin and has a radius of about 1. */
function figure(path: () => Point[], thickness = 0.075): Source {
  return (size) => {
    const [radius, middle] = placeOf(size);
    const coverage = emptyCoverage(size);
    const placed = path().map(({ x, y }) => ({ x: size.width / 2 + x * radius, y: middle + y * radius }));
    strokePath(coverage, placed, Math.max(0.6, thickness * radius));
    const look = burningShading(coverage.values, size, 2 * thickness * radius);
    return { cover: coverage.values, reach: 1.55 * radius, look };
  };
}

const campfire: Source = ({ width, height }) => {
  const unit = Math.min(height, 1.2 * width);
  const sketch = new Sketch({ width, height, unit, origin: { x: width / 2, y: height - 0.04 * unit } });
  drawCampfire(sketch);
  return sketch.toContour(0.85);
};

/** A fireball: its underside burns, and the flames rise through a white-hot centre. */
const circle: Source = (size) => {
  const underside = () =>
    curve((angle) => ({ x: 0.85 * Math.cos(0.62 * angle - 0.38), y: 0.1 + 0.85 * Math.sin(0.62 * angle - 0.38) }));
  const { cover, reach } = figure(underside, 0.05)(size);
  const [radius, middle] = placeOf(size);
  const glow = cover.map((_, pixel) => {
    const [x, y] = [(pixel % size.width) + 0.5 - size.width / 2, Math.floor(pixel / size.width) + 0.5 - middle];
    return 0.82 * smoothstep(1.05, 0.15, Math.hypot(x / radius, y / radius - 0.15));
  });
  return { cover, reach: 2.7 * reach, look: { glow, shade: glow.map((heat) => 0.95 - 0.95 * heat) } };
};

const SHAPES = {
  line,
  circle,
  ring: figure(() => curve((angle) => ({ x: Math.cos(angle), y: Math.sin(angle) }))),
  triangle: figure(() => corners(0, -1, 1.15, 1, -1.15, 1)),
  rectangle: figure(() => corners(-1.35, -0.8, 1.35, -0.8, 1.35, 1, -1.35, 1)),
  heart: figure(() =>
    curve((angle) => ({
      x: 1.12 * Math.sin(angle) ** 3,
      y: -0.15 - 0.07 * [13, -5, -2, -1].reduce((sum, weight, wave) => sum + weight * Math.cos((wave + 1) * angle), 0),
    })),
  ),
  campfire,
};

export type ShapeName = keyof typeof SHAPES;
export const SHAPE_NAMES = Object.keys(SHAPES) as ShapeName[];

export const shapeSource = (name: ShapeName): Source => named('shape', SHAPES, name);

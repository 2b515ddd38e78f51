import { named } from '../../errors.js';
import { TAU, mix, type Point } from '../../math.js';
import { emptyCoverage, strokePath } from '../../stroke.js';
import { legible } from './look.js';
import { line, type Source } from './source.js';

const curve = (at: (angle: number) => Point): Point[] => Array.from({ length: 65 }, (_, step) => at((TAU * step) / 64));
const corners = (...xy: number[]): Point[] =>
  [...xy, xy[0], xy[1]].flatMap((x, at, all) => (at % 2 ? [] : { x, y: all[at + 1] }));

/** A path around the origin, about 1 in radius, set low in the picture to leave room for its flames. */
function figure(path: () => Point[], thickness = 0.075): Source {
  return (size) => {
    const radius = Math.min(0.28 * size.height, 0.33 * size.width);
    const middle = Math.min(size.height - 1.25 * radius, size.height / 2 + 0.6 * radius);
    const coverage = emptyCoverage(size);
    const placed = path().map(({ x, y }) => ({ x: size.width / 2 + x * radius, y: middle + y * radius }));
    strokePath(coverage, placed, Math.max(0.6, thickness * radius));
    const look = thickness < 0.5 ? legible(coverage.values, size, 0) : undefined;
    return { cover: coverage.values, reach: 1.55 * radius, look };
  };
}

/** A bed of coals behind crossed logs. */
const campfire: Source = (size) => {
  const unit = Math.min(size.height, 1.2 * size.width);
  const place = (x: number, height: number) => ({ x: size.width / 2 + x * unit, y: size.height - height * unit });
  const [coals, logs, grain] = [emptyCoverage(size), emptyCoverage(size), emptyCoverage(size)];
  strokePath(
    coals,
    [place(-0.25, 0.06), place(0, 0.27), place(0.25, 0.06), place(-0.25, 0.06)],
    Math.max(0.6, 0.035 * unit),
  );
  for (const [from, to, lift] of [
    [-0.38, -0.02, 0.17],
    [0.38, 0.02, 0.17],
    [-0.2, 0.2, 0.04],
  ]) {
    strokePath(logs, [place(from, 0.04), place(to, lift)], 0.04 * unit);
    strokePath(grain, [place(from, 0.052), place(to, lift + 0.012)], 0.008 * unit);
  }
  const shade = logs.values.map((wood) => mix(1, 0.09, wood));
  const glow = logs.values.map((wood, pixel) => wood * (0.05 + 0.07 * grain.values[pixel]));
  return { cover: coals.values, reach: 0.8 * unit, look: { shade, glow } };
};

const SHAPES = {
  line,
  circle: figure(() => [{ x: 0, y: 0.1 }], 0.85),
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

import { clamp, mix, smoothstep } from '../../math.js';
import { blend, edgeCoverage, fractalNoise, lengthOf, shaded, valueNoise } from '../../raster/index.js';
import type { Sketch } from './sketch.js';

const BARK = [0x2c1a0e, 0x8a5a32];
const CUT = [0x9a6634, 0xe0b274];
const CHAR = 0x150e0b;

/** Draws a log from its outer end (ax, ay), which shows rings, to its inner end. It chars and glows near x = 0. */
function drawLog(sketch: Sketch, [ax, ay, bx, by]: number[], radius: number, flames: number): void {
  const { pixel } = sketch;
  const length = lengthOf(bx - ax, by - ay);
  const [alongX, alongY] = [(bx - ax) / length, (by - ay) / length];
  const upwards = Math.sign(alongX) || 1;
  const margin = 1.3 * radius;
  const bounds = [
    Math.min(ax, bx) - margin,
    Math.min(ay, by) - margin,
    Math.max(ax, bx) + margin,
    Math.max(ay, by) + margin,
  ];
  sketch.paint(bounds, (x, y) => {
    const along = (x - ax) * alongX + (y - ay) * alongY;
    const girth = radius * (0.92 + 0.16 * valueNoise(14 * along, 99 * ay));
    const across = (upwards * ((y - ay) * alongX - (x - ax) * alongY)) / girth;
    const fromCut = lengthOf(along / (0.5 * girth), across);
    const rim = lengthOf(Math.max(-along, along - length, 0) / (0.5 * girth), across);
    const cover = edgeCoverage((1 - rim) * girth, pixel);
    if (cover === 0) return undefined;

    const ridges = fractalNoise(9 * along + 40 * ay, 3.2 * across + 31 * ax, (2.6 * pixel) / radius);
    const roundness = 0.3 + 0.55 * Math.sqrt(Math.max(0, 1 - across * across)) + 0.4 * Math.max(0, across) ** 2;
    const burnt = smoothstep(0.2, 0.02, Math.abs(x) + 0.16 * (valueNoise(20 * along, 2 * across + 9 * ay) - 0.5));
    const wood = blend(blend(BARK[0], BARK[1], smoothstep(0.25, 0.75, ridges)), CHAR, 0.72 * burnt);
    const rings = blend(CUT[0], CUT[1], 0.55 + 0.45 * Math.cos(fromCut * Math.min(22, (1.5 * radius) / pixel)));
    const cut = edgeCoverage((0.84 - fromCut) * 0.5 * girth, pixel);
    const cracks = smoothstep(
      0.09,
      0,
      Math.abs(fractalNoise(34 * along + 9 * ay, 2.2 * across + 17 * ax, (2 * pixel) / radius) - 0.5),
    );
    return {
      cover,
      color: blend(shaded(wood, roundness), shaded(rings, 0.72 - 0.4 * burnt), cut),
      flames: flames * smoothstep(-0.4, 1, across),
      glow: (1 - cut) * burnt * burnt * (0.4 * cracks + 0.22 * smoothstep(-0.55, -1, across)),
    };
  });
}

/** A low heap of coals on y = 0. */
function drawCoals(sketch: Sketch, halfWidth: number, height: number): void {
  const { pixel } = sketch;
  sketch.paint([-halfWidth, -height / 2, halfWidth, height], (x, y) => {
    const lumps = fractalNoise(42 * x, 60 * y, 42 * pixel);
    const depth = 1 - lengthOf(x / halfWidth, y / (y > 0 ? height : height / 2)) + 0.5 * (lumps - 0.5);
    return {
      cover: edgeCoverage(depth * height, pixel),
      color: shaded(0x2c211d, 0.3 + lumps),
      glow: clamp(smoothstep(0.02, 0.6, depth) * mix(0.75, 0.06, smoothstep(0.3, 0.62, lumps)), 0, 1),
    };
  });
}

/** Logs that lean together over coals, about 0.75 wide. */
export function drawCampfire(sketch: Sketch): void {
  sketch.burn([-0.2, 0.07, -0.03, 0.2, 0.03, 0.2, 0.2, 0.07, -0.2, 0.07], 0.012);
  sketch.burnInFront(
    [-0.34, 0.02, 0.34, 0.44],
    [
      [-0.17, 0.06, -0.09, 0.08],
      [-0.03, 0.08, 0.03, 0.08],
      [0.1, 0.07, 0.16, 0.055],
    ],
    0.003,
    0.32,
  );
  drawCoals(sketch, 0.3, 0.075);
  drawLog(sketch, [-0.16, 0.05, 0.03, 0.27], 0.03, 0.95);
  drawLog(sketch, [0.17, 0.05, -0.03, 0.26], 0.03, 0.95);
  drawLog(sketch, [-0.34, 0.03, -0.03, 0.16], 0.042, 0.3);
  drawLog(sketch, [0.35, 0.025, 0.02, 0.14], 0.044, 0.25);
}

/** Logs that lie across each other on coals, about 0.6 wide. */
export function drawWoodpile(sketch: Sketch): void {
  sketch.burn([-0.2, 0.1, -0.06, 0.15, 0.08, 0.15, 0.2, 0.1], 0.012);
  sketch.burnInFront(
    [-0.34, 0, 0.34, 0.42],
    [
      [-0.17, 0.1, -0.08, 0.102],
      [-0.01, 0.1, 0.05, 0.098],
      [0.11, 0.096, 0.16, 0.09],
      [-0.055, 0.028, -0.035, 0.028],
      [0.075, 0.022, 0.09, 0.022],
    ],
    0.003,
    0.3,
  );
  drawCoals(sketch, 0.33, 0.06);
  drawLog(sketch, [0.22, 0.09, -0.13, 0.17], 0.034, 0.9);
  drawLog(sketch, [-0.26, 0.075, 0.07, 0.135], 0.038, 0.4);
  drawLog(sketch, [0.27, 0.05, -0.17, 0.066], 0.038, 0.12);
}

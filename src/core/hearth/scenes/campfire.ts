import { drawCampfire } from '../../fire/index.js';
import { mix, smoothstep, wrap } from '../../math.js';
import { blend, edgeCoverage, fractalNoise, hashAt, lengthOf, shaded, valueNoise } from '../../raster/index.js';
import type { RoomFor } from '../room.js';
import { SceneLayout } from './layout.js';

/** The centre x, half-width and height of the left and right boulders. */
const BOULDERS = [
  [-0.74, 0.13, 0.12],
  [0.8, 0.1, 0.085],
];
/** Rows of pines, back to front: their spacing, height and colour. */
const WOODS = [
  [0.11, 0.3, 0x16202c],
  [0.23, 0.48, 0x141e1a],
];
const HORIZON = 0.13;

/** How far a point lies inside the nearest pines of a row. */
function inPines(x: number, y: number, spacing: number, height: number): number {
  let depth = -1;
  for (let tree = Math.floor(x / spacing) - 1; tree <= x / spacing + 1; tree++) {
    const middle = (tree + 0.2 + 0.6 * hashAt(tree, 5)) * spacing;
    const below =
      HORIZON + height * mix(0.55, 1.1, hashAt(tree, 9)) * mix(0.6, 1.25, smoothstep(0, 0.9, Math.abs(middle))) - y;
    const boughs = 0.72 + 0.4 * wrap(below / (0.11 * height) + 2 * valueNoise(60 * x, tree) * 0.3, 1);
    depth = Math.max(depth, 0.24 * below * boughs - Math.abs(x - middle));
  }
  return depth;
}

/** Paints the nearer boulder over a colour. It is lit from the fire's side, and its shadow falls the other way. */
function withBoulders(behind: number, x: number, y: number, pixel: number): number {
  const [middle, wide, tall] = BOULDERS[Number(x > 0)];
  const [outward, up] = [(Math.sign(middle) * (x - middle)) / wide, y / tall];
  if (outward < -1.5 || up > 1.5 || up < -0.5) return behind;
  const shadow = smoothstep(1.15, 0.75, lengthOf((outward - 1.2) / 2.1, (up - 0.06) / 0.3));
  const ground = shaded(behind, 1 - 0.7 * shadow);
  if (outward > 1.5) return ground;
  const rough = fractalNoise(16 * x, 16 * y, 16 * pixel) - 0.5;
  const depth = Math.min(0.95 - lengthOf(outward, up - 0.2), up + 0.12 * (1 - outward * outward)) + 0.3 * rough;
  const lit = smoothstep(-0.3, 1, 0.35 * up - 0.85 * outward + 1.3 * rough);
  const stone = shaded(blend(0x38343a, 0xb08c58, lit), (1 + rough) * mix(0.55, 1, smoothstep(-0.1, 0.35, up)));
  return blend(ground, stone, edgeCoverage(depth * tall, pixel));
}

export const campfire: RoomFor = (size) => {
  const layout = new SceneLayout(size, 1.1, 0.17);
  const { sketch, unit } = layout;
  const { pixel } = sketch;
  drawCampfire(sketch);
  for (const place of [-3, 3, -2, 2, -1, 1, 0]) {
    const [middle, base] = [0.4 * Math.sin(0.42 * place), 0.01 - 0.075 * Math.cos(0.42 * place)];
    const [wide, tall] = [0.056 + 0.018 * hashAt(place, 1), 0.032 + 0.012 * hashAt(place, 2)];
    sketch.paint([middle - 0.1, base - 0.06, middle + 0.1, base + 0.06], (x, y) => {
      const rough = fractalNoise(26 * x, 26 * y, 26 * pixel);
      const [across, up] = [(x - middle) / wide, (y - base) / tall];
      const lit = smoothstep(0.05, 1, up - 0.22 * place * across + 0.7 * (rough - 0.5));
      return {
        cover: edgeCoverage((1 - lengthOf(across, up) + 0.35 * (rough - 0.5)) * tall, pixel),
        color: shaded(blend(0x26222a, 0xb88458, lit), 0.7 + 0.6 * rough),
      };
    });
  }

  const skyAt = (y: number, pixelX: number, pixelY: number) => {
    const size = Math.ceil(unit / 420);
    const star = hashAt(Math.floor(pixelX / size), Math.floor(pixelY / size));
    const share = (Math.min(60, unit / 4) * size * size) / unit ** 2;
    const sky = blend(0x34405c, 0x141a30, smoothstep(0.1, 0.9, y));
    // In a small picture a star is less than a pixel, so it is fainter.
    return star < share ? blend(sky, 0xffffff, (0.5 + 0.5 * (star / share)) * Math.min(1, 0.1 + unit / 360)) : sky;
  };
  const groundAt = (x: number, y: number) => {
    const far = 1 / (0.45 - y * 1.3 + Math.max(0, y * y));
    const rough = fractalNoise(7 * x * far, 22 * far, 12 * pixel * far * far);
    const earth = blend(0x8a6844, 0x4a4c28, smoothstep(0.45, 0.85, lengthOf(x, 3.2 * y) + 0.5 * (rough - 0.5)));
    return shaded(
      earth,
      (0.5 + rough) *
        mix(1, 0.3, smoothstep(0, HORIZON, y)) *
        mix(0.45, 1, smoothstep(0.25, 0.5, lengthOf(x, 4.5 * y))),
    );
  };
  const landAt = (x: number, y: number, pixelX: number, pixelY: number) => {
    const ground = edgeCoverage(HORIZON + 0.025 * (valueNoise(4 * x, 0) - 0.5) - y, pixel);
    if (ground === 1) return groundAt(x, y);
    const woods = WOODS.reduce(
      (behind, [spacing, height, color]) => blend(behind, color, edgeCoverage(inPines(x, y, spacing, height), pixel)),
      skyAt(y, pixelX, pixelY),
    );
    return ground > 0 ? blend(woods, groundAt(x, y), ground) : woods;
  };
  const backAt = layout.inPixels((x, y, pixelX, pixelY) => withBoulders(landAt(x, y, pixelX, pixelY), x, y, pixel));

  return {
    ...layout.walls(() => false),
    contour: {
      ...sketch.toContour(0.72),
      style: 'fluid',
      smoke: { ...layout.pixelOf(0, 0.35), top: layout.pixelOf(0, 1.1).y },
    },
    backAt,
    wallAt: backAt,
    ambient: 0x6874a0,
    brightness: 1,
    glow: 0.19 * unit,
  };
};

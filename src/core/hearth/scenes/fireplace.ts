import { drawWoodpile } from '../../fire/index.js';
import { mix, smoothstep, wrap } from '../../math.js';
import { blend, edgeCoverage, fractalNoise, hashAt, lengthOf, shaded } from '../../raster/index.js';
import { bricks, masonryAt, timberAt } from '../masonry.js';
import type { RoomFor } from '../room.js';
import { SceneLayout } from './layout.js';

/** The opening has straight sides up to `spring`, and then an arch of `radius`, with stones around it. */
const OPENING = { halfWidth: 0.42, spring: 0.43, radius: 0.56, stones: 0.1 };
const ARCH_CENTRE = OPENING.spring - Math.sqrt(OPENING.radius ** 2 - OPENING.halfWidth ** 2);
const MANTEL = { halfWidth: 0.64, bottom: 0.745, top: 0.8 };
const HEARTH = { halfWidth: 0.7, depth: 0.065 };

/** How far a point lies outside the opening. */
const outside = (x: number, y: number): number =>
  Math.max(Math.abs(x) - OPENING.halfWidth, y > ARCH_CENTRE ? lengthOf(x, y - ARCH_CENTRE) - OPENING.radius : -1);

export const fireplace: RoomFor = (size) => {
  const layout = new SceneLayout(size, 1.35, 0.13);
  const { sketch, unit, origin } = layout;
  const { pixel } = sketch;
  const fire = layout.pixelOf(0, 0.22);
  const [wall, firebox] = [bricks(0.052 * unit), bricks(0.04 * unit, [0x4e3a30, 0x6c4e3a], 0x2c2420)];
  drawWoodpile(sketch);
  sketch.frame([-OPENING.halfWidth, -Infinity, OPENING.halfWidth, ARCH_CENTRE + OPENING.radius], (x, y) =>
    smoothstep(0, -0.05, outside(x, y)),
  );

  const stoneAt = (x: number, y: number) => {
    const isArch = lengthOf(x, y - ARCH_CENTRE) - OPENING.radius > Math.abs(x) - OPENING.halfWidth && y > ARCH_CENTRE;
    const along = isArch ? 0.5 + Math.atan2(x, y - ARCH_CENTRE) / 0.19 : 40 + y / 0.108;
    const depth = outside(x, y);
    const edge = Math.min(0.105 * (0.5 - Math.abs(wrap(along, 1) - 0.5)), OPENING.stones - depth);
    const own = blend(0x847a78, 0xaca0a0, hashAt(Math.floor(along), Math.sign(x) * Number(!isArch)));
    const light =
      (0.7 + 0.6 * fractalNoise(22 * x, 22 * y, 22 * pixel)) *
      mix(1.2, 0.8, smoothstep(0, 0.03, depth)) *
      mix(0.75, 1, smoothstep(0, 0.018, edge));
    return blend(0x3a322c, shaded(own, light), edgeCoverage(edge - 0.004, pixel));
  };
  const floorAt = (x: number, y: number) => {
    const spread = x / (1 - 1.3 * y);
    const plank = Math.floor(spread / 0.15);
    const seam = edgeCoverage(0.15 * (0.5 - Math.abs(wrap(spread / 0.15, 1) - 0.5)) - 0.002, 1.5 * pixel);
    const planks = shaded(
      timberAt(3 * y * unit + 999 * plank, spread * unit, 0.02 * unit),
      (0.75 + 0.3 * hashAt(plank, 1)) * mix(0.45, 1, seam),
    );
    const slab = shaded(
      0x857a70,
      (0.7 + 0.6 * fractalNoise(12 * x, 40 * y, 40 * pixel)) * (y < 0.02 - HEARTH.depth ? 0.5 : 1),
    );
    const soot = smoothstep(0.5, 0.2, lengthOf(x, 9 * y));
    return blend(
      planks,
      shaded(slab, 1 - 0.6 * soot),
      edgeCoverage(Math.min(y + HEARTH.depth, HEARTH.halfWidth - Math.abs(spread)), pixel),
    );
  };

  return {
    ...layout.walls((x, y) => Math.abs(x) < MANTEL.halfWidth && y > MANTEL.bottom && y < MANTEL.top),
    contour: {
      ...sketch.toContour(0.62),
      style: 'fluid',
      smoke: { ...layout.pixelOf(0, 0.3), top: layout.pixelOf(0, 0.61).y },
    },
    backAt: layout.inPixels((x, y, pixelX, pixelY) => {
      if (y < 0) return floorAt(x, y);
      const across = pixelX - Math.floor(origin.x);
      const down = pixelY - origin.y;
      const depth = outside(x, y);
      if (depth > OPENING.stones) {
        return shaded(
          masonryAt(wall, across, down, fire.x - pixelX, fire.y - pixelY),
          mix(0.6, 1, smoothstep(0, 0.04, depth - OPENING.stones)),
        );
      }
      const stone = edgeCoverage(depth, pixel);
      if (stone === 1) return stoneAt(x, y);
      const sooty = mix(0.3, 1, smoothstep(0, -0.16, depth)) * mix(1, 0.45, smoothstep(0.15, 0.55, y));
      const inside = shaded(masonryAt(firebox, across, down), sooty);
      return stone === 0 ? inside : blend(inside, stoneAt(x, y), stone);
    }),
    wallAt: (x, y) => timberAt(x, y, 0.014 * unit, [0xa8683a, 0xf0b070]),
    ambient: 0x363034,
    brightness: 1.1,
    glow: 0.185 * unit,
  };
};

import { InputError, inRange } from '../../errors.js';
import { checkTests, type Algorithm } from './algorithm.js';
import { RayStop, pointsIntoSolid, wallsInRange } from './ray-fan.js';

const MAX_PIXELS = 2 ** 24;

/**
 * Brute force: tests the segment from the light to the centre of every pixel. The lit pixels need not be connected, so
 * the polygon joins each row's runs with edges that enclose no area.
 */
export const pixels: Algorithm = (view, out, options) => {
  const { x, y, range, mesh } = view;
  const resolution = inRange('resolution', options?.resolution ?? 128 / Math.max(mesh.width, mesh.height), 0, Infinity);
  const first = (from: number) => Math.floor(Math.max(0, from - range) * resolution);
  const last = (from: number, side: number) => Math.round(Math.min(side, from + range) * resolution);
  const [left, top, right, bottom] = [first(x), first(y), last(x, mesh.width), last(y, mesh.height)];
  if (!(resolution > 0 && (right - left) * (bottom - top) <= MAX_PIXELS)) {
    throw new InputError(`resolution must be above 0 and give at most ${MAX_PIXELS} pixels, not ${resolution}`);
  }

  const near = wallsInRange(view);
  const [walls, stop] = [near.ends, new RayStop(near)];
  let blocker = 0;
  let tests = 0;
  const isLit = (column: number, row: number) => {
    const dx = (column + 0.5) / resolution - x;
    const dy = (row + 0.5) / resolution - y;
    if (dx * dx + dy * dy > range * range || !view.faces(dx, dy)) return false;
    if (view.touchesSolid && pointsIntoSolid(view, Math.atan2(dy, dx))) return false;
    checkTests(tests, walls, options);
    stop.reset();
    // The wall that hid the last pixel most likely hides this one, so the search starts there.
    for (let tested = 0; tested < walls.length; tested += 4, blocker = (blocker + 4) % walls.length) {
      tests++;
      stop.test(blocker, dx, dy);
      if (stop.distance < 1) return false;
    }
    return true;
  };

  let length = 0;
  const add = (column: number, row: number) => {
    out[length++] = column / resolution;
    out[length++] = row / resolution;
  };
  const visited: [number, number][] = [];
  for (let row = top; row < bottom; row++) {
    for (let column = left; column < right; column++) {
      const start = column;
      while (column < right && isLit(column, row)) column++;
      if (column === start) continue;
      add(start, row);
      add(column, row);
      add(column, row + 1);
      add(start, row + 1);
      add(start, row);
      visited.push([start, row]);
    }
  }
  for (const [column, row] of visited.slice(1, -1).reverse()) add(column, row);
  return length;
};

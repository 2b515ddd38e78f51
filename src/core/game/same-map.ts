/** Tells whether a saved game belongs to a map. */
import { forEachRow } from '../geometry/index.js';
import type { ExploredArea } from '../light/index.js';
import { mix } from '../math.js';
import { canStep, paceOn } from '../paths/index.js';
import type { Visibility } from '../visibility/index.js';

/** The fraction of the seen walls' length that an edit of the map may have removed. */
const MAX_CHANGE = 0.1;
/**
 * Early in a game, one cell's walls can exceed MAX_CHANGE, so a change within both this length in paces and this
 * fraction is allowed too. The fraction also limits how much explored floor may have become solid.
 */
const SMALL_CHANGE = { length: 4, share: 0.25 };
const SAMPLES_PER_PACE = 4;

/** The FNV-1a hash (Fowler, Noll and Vo) of the walls' and doors' positions. Art and lights do not affect it. */
export function fingerprintOf(visibility: Visibility): string {
  const { width, height, segments, cells, doors } = visibility;
  let hash = 0x811c9dc5;
  const add = (bytes: ArrayLike<number>) => {
    for (let at = 0; at < bytes.length; at++) hash = Math.imul(hash ^ bytes[at], 0x01000193);
  };
  const points = [...cells.scattered.values(), ...doors.flatMap(({ from, to }) => [from, to])].flatMap(({ x, y }) => [
    x,
    y,
  ]);
  add(cells.grid ?? []);
  for (const numbers of [segments, points, ...(visibility.toMap().walls ?? []).map((group) => group.segments)]) {
    add(new Uint8Array(Float64Array.from(numbers as ArrayLike<number>, (value) => value + 0).buffer));
  }
  return `${width}x${height}-${(hash >>> 0).toString(16)}`;
}

/** Whether nearly all the walls that were seen are still there, and nearly all the explored floor is still floor. */
export function agreesWith(visibility: Visibility, { lines: { walls }, regions }: ExploredArea): boolean {
  const pace = paceOn(visibility);
  let [seen, gone] = [0, 0];
  for (let at = 0; at < walls.length; at += 4) {
    const [ax, ay, bx, by] = walls.slice(at, at + 4);
    const length = Math.hypot(bx - ax, by - ay);
    const count = Math.ceil((SAMPLES_PER_PACE * length) / pace);
    // Towards the floor, which is on a wall's left.
    const [dx, dy] = [ay - by, bx - ax].map((part) => (1e-3 * pace * part) / length);
    for (let step = 0.5; step < count; step++) {
      const [x, y] = [mix(ax, bx, step / count), mix(ay, by, step / count)];
      const hit = visibility.castRay(x + dx, y + dy, Math.atan2(-dy, -dx), { range: 2e-3 * pace });
      // A ray passes the first terrain wall that it meets, so a wall that only stops a step still counts as present.
      const isSolid = visibility.isSolid(x + dx, y + dy);
      if (isSolid || (!hit && canStep(visibility, { x: x + dx, y: y + dy }, { x: x - dx, y: y - dy }))) {
        gone += length / count;
      }
    }
    seen += length;
  }
  let [floor, filled] = [0, 0];
  for (const region of visibility.cells.grid ? regions : []) {
    forEachRow(region, 0, visibility.height, (spans, row) => {
      for (let at = 0; at < spans.length; at += 2) {
        for (let column = spans[at]; column < spans[at + 1]; column += Math.ceil(1 / region.grain), floor++) {
          if (visibility.isSolid((column + 0.5) * region.grain, (row + 0.5) * region.grain)) filled++;
        }
      }
    });
  }
  const isSmall = gone <= SMALL_CHANGE.length * pace && gone <= SMALL_CHANGE.share * seen;
  return (gone <= MAX_CHANGE * seen || isSmall) && filled <= SMALL_CHANGE.share * floor;
}

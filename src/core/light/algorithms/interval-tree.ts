import { TAU, wrap } from '../../math.js';
import type { Algorithm } from './algorithm.js';
import { endpointAngles } from './endpoints.js';
import { joinRays, reachTo, wallsInRange } from './ray-fan.js';
import { select } from './select.js';

/** The angles that one wall covers. */
interface Interval {
  start: number;
  end: number;
  wall: number;
}

/** Holds the intervals that contain `centre`; the others are wholly before it or wholly after. */
interface Node {
  centre: number;
  byStart: Interval[];
  byEnd: Interval[];
  before: Node | undefined;
  after: Node | undefined;
}

/** Widens each interval past the rounding of its angles, so that the tree never hides a wall from a ray. */
const MARGIN = 1e-12;

function intervalsOf(walls: Float64Array): Interval[] {
  const intervals: Interval[] = [];
  for (let wall = 0; wall < walls.length; wall += 4) {
    const start = wrap(Math.atan2(walls[wall + 1], walls[wall]) - MARGIN, TAU);
    const end = wrap(Math.atan2(walls[wall + 3], walls[wall + 2]) + MARGIN, TAU);
    if (start <= end) intervals.push({ start, end, wall });
    else intervals.push({ start, end: TAU, wall }, { start: 0, end, wall });
  }
  return intervals;
}

/** Splitting at the median of the ends leaves at most half of the intervals to either side. */
function build(intervals: Interval[], ends: Float64Array): Node | undefined {
  if (intervals.length === 0) return undefined;
  intervals.forEach(({ start, end }, index) => {
    ends[2 * index] = start;
    ends[2 * index + 1] = end;
  });
  const centre = select(ends, intervals.length, 0, 2 * intervals.length);
  const before: Interval[] = [];
  const here: Interval[] = [];
  const after: Interval[] = [];
  for (const interval of intervals)
    (interval.end < centre ? before : interval.start > centre ? after : here).push(interval);
  return {
    centre,
    byStart: here.toSorted((a, b) => a.start - b.start),
    byEnd: here.sort((a, b) => b.end - a.end),
    before: build(before, ends),
    after: build(after, ends),
  };
}

/** The rays of `endpoints`, each tested only against the walls that a centred interval tree finds at its angle. */
export const intervalTree: Algorithm = (view, out) => {
  const walls = wallsInRange(view);
  const intervals = intervalsOf(walls);
  const root = build(intervals, new Float64Array(2 * intervals.length));

  const cast = (dx: number, dy: number, unwrapped: number) => {
    const angle = wrap(unwrapped, TAU);
    let nearest = Infinity;
    for (let node = root; node; node = angle < node.centre ? node.before : node.after) {
      for (const { start, end, wall } of angle < node.centre ? node.byStart : node.byEnd) {
        if (start > angle || end < angle) break;
        nearest = Math.min(nearest, reachTo(walls, wall, dx, dy));
      }
    }
    return nearest;
  };
  return joinRays(view, endpointAngles(view, walls), cast, out);
};

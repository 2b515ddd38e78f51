/**
 * Ray casting at wall endpoints, with the walls indexed by angle in a centred interval tree (de Berg et al.,
 * "Computational Geometry: Algorithms and Applications").
 */
import { TAU, wrap } from '../../math.js';
import { checkTests, type Algorithm } from './algorithm.js';
import { endpointAngles } from './endpoints.js';
import { RayStop, joinRays, wallsInRange } from './ray-fan.js';
import { select } from './select.js';

/** Putting a wall into the tree costs as much as this many tests. */
const TESTS_PER_WALL = 1000;

/** The rays of `endpoints`, each tested only against the walls that a centred interval tree finds at its angle. */
export const intervalTree: Algorithm = (view, out, options) => {
  const near = wallsInRange(view);
  const walls = near.ends;
  // Estimate three rays per wall, each tested against about the square root of the number of walls.
  checkTests((walls.length / 4) * (TESTS_PER_WALL + 3 * Math.sqrt(walls.length)), walls, options);
  const tree = new AngleTree(walls, new RayStop(near));
  return joinRays(view, endpointAngles(view, walls), (dx, dy, angle) => tree.cast(dx, dy, stepsOf(angle)), out);
};

/** The intervals that contain `centre` are at `from` to `to` in the tree's lists. The rest are in the subtrees. */
interface Node {
  centre: number;
  from: number;
  to: number;
  before: Node | undefined;
  after: Node | undefined;
}

/** Intervals are widened to whole steps, past any rounding, so that the tree never hides a wall from a ray. */
const STEPS_PER_RADIAN = 2 ** 20;
const FULL_TURN = Math.ceil(TAU * STEPS_PER_RADIAN);
const stepsOf = (angle: number): number => (wrap(angle, TAU) * STEPS_PER_RADIAN) | 0;

/** The indexes of the keys, sorted by key. Each key and index is packed into one number, to use the native sort. */
function orderOf(keys: number[]): Int32Array {
  const packed = new Float64Array(keys.length);
  for (let index = 0; index < keys.length; index++) packed[index] = keys[index] * 2 ** 28 + index;
  return new Int32Array(packed.sort()).map((pair) => pair & (2 ** 28 - 1));
}

/** Each wall as the interval of angles that it covers, or as two if it lies across the angle 0. */
class AngleTree {
  private readonly starts: number[] = [];
  private readonly ends: number[] = [];
  private readonly wallOf: number[] = [];
  /** The intervals, grouped by node. Within a node, the first list has rising starts and the second falling ends. */
  private readonly byStart: Int32Array;
  private readonly byEnd: Int32Array;
  private readonly scratch: Int32Array;
  private readonly root: Node | undefined;

  constructor(
    walls: Float64Array,
    private readonly stop: RayStop,
  ) {
    for (let wall = 0; wall < walls.length; wall += 4) {
      const start = stepsOf(Math.atan2(walls[wall + 1], walls[wall]) - 1 / STEPS_PER_RADIAN);
      const end = stepsOf(Math.atan2(walls[wall + 3], walls[wall + 2]) + 1 / STEPS_PER_RADIAN);
      this.add(start, start <= end ? end : FULL_TURN, wall);
      if (start > end) this.add(0, end, wall);
    }
    const { starts, ends } = this;
    this.byStart = orderOf(starts);
    this.byEnd = orderOf(ends).reverse();
    this.scratch = new Int32Array(2 * starts.length);
    this.root = this.build(0, starts.length);
  }

  /** The distance to the wall that stops the ray, in O(log n + k) for k walls at the ray's angle. */
  cast(dx: number, dy: number, angle: number): number {
    const { starts, ends, wallOf } = this;
    const stop = this.stop.reset();
    for (let node = this.root; node; node = angle < node.centre ? node.before : node.after) {
      const intervals = angle < node.centre ? this.byStart : this.byEnd;
      for (let at = node.from; at < node.to; at++) {
        const interval = intervals[at];
        if (starts[interval] > angle || ends[interval] < angle) break;
        stop.test(wallOf[interval], dx, dy);
      }
    }
    return stop.distance;
  }

  private add(start: number, end: number, wall: number): void {
    this.starts.push(start);
    this.ends.push(end);
    this.wallOf.push(wall);
  }

  /** Splitting at the median of the ends leaves at most half of the intervals to either side. */
  private build(first: number, last: number): Node | undefined {
    if (first === last) return undefined;
    const { starts, ends, byStart, scratch } = this;
    for (let at = first; at < last; at++) {
      scratch[2 * at] = starts[byStart[at]];
      scratch[2 * at + 1] = ends[byStart[at]];
    }
    const centre = select(scratch, first + last, 2 * first, 2 * last);
    let from = first;
    let to = last;
    for (let at = first; at < last; at++) {
      if (ends[byStart[at]] < centre) from++;
      else if (starts[byStart[at]] > centre) to--;
    }
    const node: Node = { centre, from, to, before: undefined, after: undefined };
    this.group(byStart, first, last, node);
    this.group(this.byEnd, first, last, node);
    node.before = this.build(first, from);
    node.after = this.build(to, last);
    return node;
  }

  /** Stably partitions a range into the intervals that lie before, contain and lie after the node's centre. */
  private group(intervals: Int32Array, first: number, last: number, { centre, from, to }: Node): void {
    const { starts, ends, scratch } = this;
    for (let at = first, before = first, here = from, after = to; at < last; at++) {
      const interval = intervals[at];
      scratch[ends[interval] < centre ? before++ : starts[interval] > centre ? after++ : here++] = interval;
    }
    for (let at = first; at < last; at++) intervals[at] = scratch[at];
  }
}

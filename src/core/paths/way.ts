import { checkPoint, crossingOf, type Point } from '../geometry/index.js';
import { Visibility, checkVisibility } from '../visibility/index.js';

/** A lattice of this many points at most is searched. */
const MOST_POINTS = 2 ** 22;
/** In steps of the lattice. */
const CLEARANCE = 0.3;
const OVERSHOOT = 1e-6;

/** The length of a pace: a cell, or less on a small map of free segments and more on a large one. */
export function paceOn(visibility: Visibility): number {
  const { width, height, world } = visibility;
  const longer = Math.max(width, height);
  return world.cells.grid || (longer >= 8 && longer <= 256) ? 1 : longer / 128;
}

/** Looks a little past both ends, since a point on a wall sees to both sides of it. */
function isClear(walls: Visibility, a: Point, b: Point): boolean {
  const [dx, dy] = [OVERSHOOT * (b.x - a.x), OVERSHOOT * (b.y - a.y)];
  return walls.canSee(a.x - dx, a.y - dy, b.x + dx, b.y + dy);
}

/** Whether a straight step meets no wall of any kind, and no closed door. */
export function canStep(visibility: Visibility, from: Point, to: Point): boolean {
  checkVisibility('canStep', visibility);
  for (const end of [from, to]) checkPoint('each end of a step', end);
  const crosses = (ends: Float64Array, at: number) =>
    crossingOf(from, to, { x: ends[at], y: ends[at + 1] }, { x: ends[at + 2], y: ends[at + 3] }) !== undefined;
  return (
    isClear(visibility, from, to) &&
    !visibility.world.walls.some(({ segments }) => segments.some((_, at) => at % 4 === 0 && crosses(segments, at)))
  );
}

/** Finds ways on foot: around every kind of wall, and through doors. */
export class WayFinder {
  private readonly walls: Visibility;
  private readonly steps: number[];

  constructor(visibility: Visibility, opensSecretDoors: boolean) {
    const { world } = visibility;
    const map = visibility.toMap();
    this.walls = new Visibility({ ...map, walls: map.walls!.map(({ segments }) => ({ segments })) });
    map.doors!.forEach(({ secret }, door) => (opensSecretDoors || !secret) && this.walls.setDoor(door, false));
    // Between free segments, a gap can be narrower than a cell.
    const pace = paceOn(visibility);
    const finer = world.segments.length + world.walls.length > 0 ? [pace / 2, pace / 4, pace / 8] : [];
    this.steps = [pace, ...finer.filter((step) => (map.width * map.height) / step ** 2 <= MOST_POINTS)];
  }

  /** The points at which the way turns, and its end. Undefined if there is none. */
  between(from: Point, to: Point): Point[] | undefined {
    if (this.walls.canSee(from.x, from.y, to.x, to.y)) return [to];
    for (const step of this.steps) {
      const way = this.search(from, to, step);
      if (way) return this.straighten([from, ...way, to], CLEARANCE * step).slice(1);
    }
    return undefined;
  }

  /** Breadth first, over a lattice and not the mesh, so that walls far from the way have no bearing on it. */
  private search(from: Point, to: Point, step: number): Point[] | undefined {
    const { walls } = this;
    const [columns, rows] = [Math.ceil(walls.width / step), Math.ceil(walls.height / step)];
    const pointOf = (node: number) => ({
      x: ((node % columns) + 0.5) * step,
      y: (Math.floor(node / columns) + 0.5) * step,
    });
    const around = (node: number) => {
      const column = node % columns;
      const beside = [column > 0 ? node - 1 : -1, column < columns - 1 ? node + 1 : -1, node - columns, node + columns];
      return beside.filter((next) => next >= 0 && next < columns * rows);
    };
    const nodesNear = ({ x, y }: Point) => {
      const own = Math.min(Math.floor(y / step), rows - 1) * columns + Math.min(Math.floor(x / step), columns - 1);
      return [own, ...around(own)].filter((node) => walls.canSee(x, y, pointOf(node).x, pointOf(node).y));
    };

    const towardsGoal = new Int32Array(columns * rows).fill(-1);
    const [starts, queue] = [nodesNear(from), nodesNear(to)];
    for (const goal of queue) towardsGoal[goal] = goal;
    for (const node of queue) {
      if (starts.includes(node)) {
        const way = [node];
        for (let at = node; towardsGoal[at] !== at;) way.push((at = towardsGoal[at]));
        return way.map(pointOf);
      }
      for (const next of around(node)) {
        if (towardsGoal[next] >= 0 || !isClear(walls, pointOf(node), pointOf(next))) continue;
        towardsGoal[next] = node;
        queue.push(next);
      }
    }
    return undefined;
  }

  /** Keeps only the points at which the way must turn to stay clear of the walls. */
  private straighten(way: Point[], clearance: number): Point[] {
    const shifts = [
      [0, 0],
      [-1, -1],
      [-1, 1],
      [1, -1],
      [1, 1],
    ].map((signs) => signs.map((sign) => sign * clearance));
    const isWide = (a: Point, b: Point) =>
      shifts.every(([x, y]) => this.walls.canSee(a.x + x, a.y + y, b.x + x, b.y + y));
    const turns = [way[0]];
    for (let next = 2; next < way.length; next++) if (!isWide(turns.at(-1)!, way[next])) turns.push(way[next - 1]);
    return [...turns, way.at(-1)!];
  }
}

import { segmentMeetsBox, squaredDistanceToSegment, type Point } from '../geometry/index.js';
import { TARGET, type World } from '../visibility/index.js';
import { Clearance } from './body/clearance.js';
import { BodyGraph } from './body/graph.js';
import { BodySearch, NEGLIGIBLE } from './body/search.js';
import { slide } from './body/slide.js';
import { stopsNear } from './body/stops.js';
import { PointSearch } from './point/search.js';

/** A gap that is too narrow may shut the goal in. For each so many steps from the start, one from there looks for that. */
const STEPS_PER_STEP_BACK = 8;

const MOST_RADII = 8;

const navigators = new WeakMap<World, Navigator>();

/** All who find their way in a world share what has been worked out about it. */
export function navigatorOn(world: World): Navigator {
  if (!navigators.has(world)) navigators.set(world, new Navigator(world));
  return navigators.get(world)!;
}

/** Ways through one world, for a point or a disc. */
export class Navigator {
  readonly points: PointSearch;
  private readonly clearance: Clearance;
  /** By radius, the latest last. */
  private readonly graphs = new Map<number, BodyGraph>();

  constructor(private readonly world: World) {
    this.points = new PointSearch(world);
    this.clearance = new Clearance(world.mesh);
  }

  path(radius: number, start: Point, goal: Point): Float64Array | undefined {
    const { points, clearance } = this;
    if (radius < clearance.leastRadius) return points.path(start.x, start.y, goal.x, goal.y);
    if (clearance.fits(radius, start.x, start.y, goal.x, goal.y)) {
      return Float64Array.of(start.x, start.y, goal.x, goal.y);
    }
    if (![start, goal].every(({ x, y }) => clearance.fits(radius, x, y))) return undefined;
    const taut = points.path(start.x, start.y, goal.x, goal.y);
    if (!taut) return undefined;
    const isTiny = radius * taut.length < NEGLIGIBLE * Math.hypot(goal.x - start.x, goal.y - start.y);
    return (isTiny ? this.pathAlong(taut, radius, start, goal) : undefined) ?? this.searchBothWays(radius, start, goal);
  }

  /** For a goal that cannot be reached: the way to the nearest point that can. */
  pathTowards(radius: number, start: Point, goal: Point): Float64Array | undefined {
    const { points, clearance } = this;
    const isPoint = radius < clearance.leastRadius;
    const starts = points.sweep.standAt(start.x, start.y);
    if (starts.length === 0 || !(isPoint || clearance.fits(radius, start.x, start.y))) return undefined;
    points.regions.label(starts);
    let failed: BodySearch | undefined;
    let [left, top, right, bottom] = [-Infinity, -Infinity, Infinity, Infinity];
    const isNearby = (corner: number) =>
      !points.regions.areApart(starts, [corner]) &&
      segmentMeetsBox(clearance.edgeAt(corner), 0, left, top, right, bottom);
    for (const stop of stopsNear(clearance, Math.max(radius, clearance.leastRadius), goal, isNearby)) {
      if (points.regions.areApart(starts, points.sweep.standAt(stop.x, stop.y))) continue;
      if (isPoint) return this.path(radius, start, stop);
      if (!failed) {
        for (failed = this.searchTo(radius, start, stop, true); failed.step(););
        if (failed.isFound) return failed.path;
        [left, top, right, bottom] = failed.bounds.map((side, at) => side + (at < 2 ? -2 : 2) * radius);
      }
      const path = failed.pathTo(stop);
      if (path) return path;
    }
    return Float64Array.of(start.x, start.y, start.x, start.y);
  }

  slide(radius: number, start: Point, step: Point): Point {
    const { clearance, points } = this;
    const seedAt = ({ x, y }: Point) => points.sweep.standAt(x, y).at(0);
    return slide(clearance, seedAt, Math.max(radius, clearance.leastRadius), start, step);
  }

  /** A very small disc follows a point's way, unless that has a gap too narrow for it. */
  private pathAlong(taut: Float64Array, radius: number, start: Point, goal: Point): Float64Array | undefined {
    const { xy } = this.world.mesh.points;
    const estimate = (point: number) => {
      const [x, y] = [xy[2 * point], xy[2 * point + 1]];
      for (let at = 2; at < taut.length; at += 2) {
        if (
          squaredDistanceToSegment(taut[at - 2] - x, taut[at - 1] - y, taut[at] - x, taut[at + 1] - y) <
          (2 * radius) ** 2
        ) {
          return 0;
        }
      }
      return Infinity;
    };
    const search = new BodySearch(this.graphFor(radius), start, goal, { estimate });
    while (search.step());
    return search.path;
  }

  private searchBothWays(radius: number, start: Point, goal: Point): Float64Array | undefined {
    const [forward, backward] = [
      this.searchTo(radius, start, goal),
      new BodySearch(this.graphFor(radius), goal, start),
    ];
    for (let steps = 1; forward.step(); steps++) {
      if (steps % STEPS_PER_STEP_BACK === 0 && !backward.step() && !backward.isFound) return undefined;
    }
    return forward.path;
  }

  private searchTo(radius: number, start: Point, goal: Point, isThorough = false): BodySearch {
    const { points, clearance } = this;
    clearance.mesh.points.place(TARGET, goal.x, goal.y);
    points.aimAtTarget(points.sweep.standAt(goal.x, goal.y));
    const estimate = (point: number) => points.landmarks.estimate(point);
    return new BodySearch(this.graphFor(radius), start, goal, { estimate, isThorough });
  }

  private graphFor(radius: number): BodyGraph {
    const { graphs } = this;
    const graph = graphs.get(radius) ?? new BodyGraph(this.world, this.points, this.clearance, radius);
    graphs.delete(graphs.has(radius) || graphs.size < MOST_RADII ? radius : graphs.keys().next().value!);
    graphs.set(radius, graph);
    return graph;
  }
}

import { InputError, checkOptions, checkedSwitch, inRange, shown } from '../errors.js';
import { lengthOfPath, type Point } from '../geometry/index.js';
import { LIMITS, isCoordinate } from '../maps/index.js';
import { checkVisibility, type Obstacle, type Visibility } from '../visibility/index.js';
import { navigatorOn, type Navigator } from './navigator.js';

export interface PathfinderOptions {
  /**
   * The body's radius, 0 by default. To follow a path with `slide`, give at least 0.001: a point's path touches
   * corners, and a step stops at them.
   */
  radius?: number;
  /** Lets paths lead through closed doors that are not locked, including secret ones. */
  openDoors?: boolean;
}

export interface PathOptions {
  /** If the goal is unreachable, goes to the nearest reachable point instead. */
  closest?: boolean;
  /** The maximum length of the path. Without `closest`, it also limits the search. */
  range?: number;
}

/** Where a step ends. */
export interface SlideResult extends Point {
  /** The first obstacle that the body ran into, if any. For the edge of the map it is an empty object. */
  hit?: Obstacle;
}

const PATH_OPTIONS = ['closest', 'range'];
const wrongPoint = (x: unknown, y: unknown) =>
  new InputError(`x and y must be numbers within ±1e12, not ${shown(x)}, ${shown(y)}`);

function setPoint(point: Point, x: number, y: number): Point {
  if (!isCoordinate(x) || !isCoordinate(y)) throw wrongPoint(x, y);
  point.x = x;
  point.y = y;
  return point;
}

/** Finds paths for a round body, and moves it along walls. It follows the edits of its `Visibility`. */
export class Pathfinder {
  readonly radius: number;
  readonly openDoors: boolean;
  private readonly from = { x: 0.5, y: 0.5 };
  private readonly to = { x: 0.5, y: 0.5 };

  constructor(
    private readonly visibility: Visibility,
    options: PathfinderOptions = {},
  ) {
    checkVisibility('Pathfinder', visibility);
    checkOptions('Pathfinder', options, ['radius', 'openDoors']);
    this.radius = inRange('radius', options.radius ?? 0, 0, LIMITS.coordinate);
    this.openDoors = checkedSwitch('openDoors', options.openDoors ?? false);
  }

  /**
   * Returns a path from a to b as x0, y0, x1, y1…, or undefined if there is none.
   *
   * For radius 0 it is the shortest path. It never passes between cells that touch at a corner, or through the joint of
   * two walls.
   *
   * With a radius, a path is found whenever the body fits, but may not be the shortest. On the benchmark level it is
   * 1.2% longer on average and 7% at worst. On small, crowded maps, one path in several thousand is 15% to 50% longer.
   * If the body overlaps a wall at a, the path first moves out of it, by up to eight radii.
   */
  path(ax: number, ay: number, bx: number, by: number, options: PathOptions = {}): Float64Array | undefined {
    const [start, goal] = [setPoint(this.from, ax, ay), setPoint(this.to, bx, by)];
    checkOptions('path', options, PATH_OPTIONS);
    const closest = checkedSwitch('closest', options.closest ?? false);
    const range = inRange('range', options.range ?? Infinity, 0, Infinity);
    // `closest` needs an unlimited search, to distinguish an unreachable goal from a distant one.
    const path = this.search(start, goal, closest, closest ? Infinity : range);
    return path && (range === Infinity || lengthOfPath(path) <= range) ? path : undefined;
  }

  /**
   * Returns the closest point at which the body fits, even if that is across a wall, or undefined if it fits nowhere.
   */
  nearest(x: number, y: number): Point | undefined {
    const { disc } = this.navigator;
    return disc.nearest(Math.max(this.radius, disc.clearance.minRadius), setPoint({ x, y }, x, y));
  }

  /**
   * Moves the body by (dx, dy), sliding along obstacles, and returns where it ends. Closed doors stop it, even with
   * `openDoors`.
   *
   * The body is first pushed out of any wall that it overlaps, even for a step of 0. A moving wall therefore pushes
   * bodies, provided it moves less than their radius between calls. A body pinned between two walls can move along
   * them, and is moved out of the gap before it would be crushed.
   */
  slide(x: number, y: number, dx: number, dy: number): SlideResult {
    return this.slideFrom(setPoint(this.from, x, y), setPoint(this.to, dx, dy));
  }

  /** Separate from `slide`, so that V8 inlines `slide` and does not box its arguments. */
  private slideFrom(start: Point, step: Point): SlideResult {
    const { world } = this.visibility;
    const { disc } = navigatorOn(world);
    disc.slide(Math.max(this.radius, disc.clearance.minRadius), start, step);
    const { position, wall, contact } = disc.slider;
    if (wall < 0) return { x: position.x, y: position.y };
    return { x: position.x, y: position.y, hit: world.obstacleAt(wall, contact, step, true) };
  }

  private search(start: Point, goal: Point, closest: boolean, range: number): Float64Array | undefined {
    const { point, disc } = this.navigator;
    const { minRadius } = disc.clearance;
    if (this.radius >= minRadius) return disc.path(this.radius, start, goal, closest, { range });
    const path = point.path(start.x, start.y, goal.x, goal.y, range);
    // The point search has no `closest` mode, so find the nearest reachable goal with the smallest disc.
    const towards = !path && closest && disc.path(minRadius, start, goal, true, {});
    return towards ? point.path(start.x, start.y, towards.at(-2)!, towards.at(-1)!) : path;
  }

  private get navigator(): Navigator {
    return navigatorOn(this.visibility.world, this.openDoors ? 'unlocked' : 'none');
  }
}

import { InputError, checkOptions, checkedSwitch, inRange, shown } from '../errors.js';
import { lengthOfPath, type Point } from '../geometry/index.js';
import { LIMITS } from '../maps/index.js';
import { checkVisibility, type Obstacle, type Visibility } from '../visibility/index.js';
import { navigatorOn, type Navigator } from './navigator.js';

export interface PathfinderOptions {
  /** How far the body's centre keeps from every wall. 0 by default. */
  radius?: number;
  /** Paths lead through closed doors that are not locked. */
  openDoors?: boolean;
}

export interface PathOptions {
  /** Replaces a goal that cannot be reached by the nearest point that can. */
  closest?: boolean;
  /** There is no path if it would be longer than this. Without `closest`, the search stops there too. */
  range?: number;
}

/** Where a step ends. */
export interface SlideResult extends Point {
  /** The first thing that the body ran into. For a side of the map it is an empty object. */
  hit?: Obstacle;
}

const PATH_OPTIONS = ['closest', 'range'];
const isCoordinate = (value: number) => typeof value === 'number' && Math.abs(value) <= LIMITS.coordinate;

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
   * A path from a to b as x0, y0, x1, y1…, or undefined if there is none. For a point it is the shortest, and with a
   * radius it is nearly so. If the body overlaps a wall at a, the path begins by moving out.
   */
  path(ax: number, ay: number, bx: number, by: number, options: PathOptions = {}): Float64Array | undefined {
    const [start, goal] = [setPoint(this.from, ax, ay), setPoint(this.to, bx, by)];
    checkOptions('path', options, PATH_OPTIONS);
    const closest = checkedSwitch('closest', options.closest ?? false);
    const range = inRange('range', options.range ?? Infinity, 0, Infinity);
    // Only a search to the end can tell a goal that is too far from one that cannot be reached.
    const path = this.search(start, goal, closest, closest ? Infinity : range);
    return path && (range === Infinity || lengthOfPath(path) <= range) ? path : undefined;
  }

  /** The closest point at which the body fits, whether or not it can walk there. */
  nearest(x: number, y: number): Point | undefined {
    const { disc } = this.navigator;
    return disc.nearest(Math.max(this.radius, disc.clearance.minRadius), setPoint({ x, y }, x, y));
  }

  /**
   * Where the body ends if it steps by dx and dy and slides along what it meets. It is first pushed out of any wall that
   * it overlaps. Every closed door stops it.
   */
  slide(x: number, y: number, dx: number, dy: number): SlideResult {
    return this.slideFrom(setPoint(this.from, x, y), setPoint(this.to, dx, dy));
  }

  /** Apart from `slide`, so that V8 inlines that and does not box its arguments. */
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
    const towards = !path && closest && disc.path(minRadius, start, goal, true, {});
    return towards ? point.path(start.x, start.y, towards.at(-2)!, towards.at(-1)!) : path;
  }

  private get navigator(): Navigator {
    return navigatorOn(this.visibility.world, this.openDoors ? 'unlocked' : 'none');
  }
}

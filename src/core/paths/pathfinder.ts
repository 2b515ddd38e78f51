import { InputError, checkOptions, checkedSwitch, inRange, shown } from '../errors.js';
import type { Point } from '../geometry/index.js';
import { LIMITS } from '../maps/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { navigatorOn, type Navigator } from './navigator.js';
import { withDoorsOpened } from './opened-doors.js';

export interface PathfinderOptions {
  /** How far the body's centre keeps from every wall. 0 by default. */
  radius?: number;
  /** Ways lead through closed doors, but for locked ones. */
  openDoors?: boolean;
}

function checkedPoint(x: number, y: number): Point {
  const isUsable = (value: number) => typeof value === 'number' && Math.abs(value) <= LIMITS.coordinate;
  if (isUsable(x) && isUsable(y)) return { x, y };
  throw new InputError(`x and y must be numbers within ±1e12, not ${shown(x)}, ${shown(y)}`);
}

/** Finds shortest ways for a round body, and moves it along walls. It follows the edits of its `Visibility`. */
export class Pathfinder {
  readonly radius: number;
  readonly openDoors: boolean;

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
   * The shortest way from a to b, as x0, y0, x1, y1…, or undefined if there is none. With `closest`, a goal that cannot
   * be reached is replaced by the nearest point that can.
   */
  path(ax: number, ay: number, bx: number, by: number, options?: { closest?: boolean }): Float64Array | undefined {
    const [start, goal] = [checkedPoint(ax, ay), checkedPoint(bx, by)];
    if (options !== undefined) checkOptions('path', options, ['closest']);
    const isClosest = checkedSwitch('closest', options?.closest ?? false);
    const { navigator, radius } = this;
    return navigator.path(radius, start, goal) ?? (isClosest ? navigator.pathTowards(radius, start, goal) : undefined);
  }

  /** Where the body ends if it steps by dx and dy, and slides along what it meets. Every closed door stops it. */
  slide(x: number, y: number, dx: number, dy: number): Point {
    return navigatorOn(this.visibility.world).slide(this.radius, checkedPoint(x, y), checkedPoint(dx, dy));
  }

  private get navigator(): Navigator {
    return navigatorOn(withDoorsOpened(this.visibility.world, this.openDoors ? 'secret too' : 'none'));
  }
}

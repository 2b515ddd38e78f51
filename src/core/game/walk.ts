import { InputError, inRange } from '../errors.js';
import type { Point } from '../geometry/index.js';
import { wrap } from '../math.js';
import { Route, paceOn } from '../paths/index.js';
import { checkVisibility, type View, type Visibility } from '../visibility/index.js';

/** What a walk needs of a game. */
interface Explorer {
  lights?: (Point & View)[];
  viewers: (Point & View)[] | undefined;
  explore(): unknown;
}

/** In paces: the distance from which a walker opens a door, and the distance between updates of the explored area. */
const DOOR_REACH = 1;
const LOOK_INTERVAL = 0.5;

/**
 * Walkers who set out together, at the same speed. If the walk repeats, their speeds are scaled so that all finish a
 * lap together, and they close doors behind them so that every lap is the same.
 */
export class GroupWalk {
  readonly routes: Route[];
  /** The length of the longest route. */
  readonly length: number;
  /** For each route, the doors on it that were closed at the start. */
  readonly closedDoors: Route['doors'][];
  /** The distance between updates of the explored area. It is fixed, so the frame rate cannot affect the result. */
  readonly stride: number;
  private readonly pace: number;
  /** Each walker's initial direction. A walker with none faces along its route. */
  private readonly directions: (number | undefined)[];

  constructor(
    private readonly members: { route: Route; walker: Point & View }[],
    private readonly visibility: Visibility,
    private readonly repeats = false,
  ) {
    checkVisibility('a walk', visibility);
    if (!Array.isArray(members) || members.length === 0) {
      throw new InputError('a GroupWalk takes a list of { route, walker } first');
    }
    for (const member of members) {
      if (!(member?.route instanceof Route)) throw new InputError('a walk takes a Route; make one from the waypoints');
      if (typeof member.walker !== 'object' || !member.walker) {
        throw new InputError('a walk takes a light, such as { range: 8 }');
      }
    }
    this.routes = members.map(({ route }) => route);
    this.length = Math.max(...this.routes.map(({ length }) => length));
    this.closedDoors = this.routes.map(({ doors }) => doors.filter(({ door }) => visibility.doors[door].closed));
    this.pace = paceOn(visibility);
    this.stride = Math.min(LOOK_INTERVAL * this.pace, ...members.map(({ walker }) => (walker.range || Infinity) / 4));
    this.directions = members.map(({ walker }) => walker.direction);
  }

  /** Moves the walker objects to a distance along their routes, and opens each door that any of them has reached. */
  goTo(distance: number): void {
    const { pace, repeats, length } = this;
    inRange('distance', distance, -Number.MAX_VALUE, Infinity);
    const open = new Set<number>();
    this.members.forEach(({ route, walker }, index) => {
      const along = (at: number) => (repeats ? wrap(at, route.length || 1) : Math.min(at, route.length));
      const here = along(repeats && length > 0 ? distance * (route.length / length) : distance);
      const reach = DOOR_REACH * pace;
      for (const { door, distance: at } of this.closedDoors[index]) {
        if (repeats ? along(here - at + reach) < 2 * reach : here > at - reach) open.add(door);
      }
      // A cone starts to turn a little before each corner.
      const lookAhead = Math.min(pace, route.length / 8);
      const [behind, { x, y }, ahead] = [along(here - lookAhead), here, along(here + lookAhead)].map((at) =>
        route.at(at),
      );
      Object.assign(walker, {
        x,
        y,
        direction: this.directions[index] ?? Math.atan2(ahead.y - behind.y, ahead.x - behind.x),
      });
    });
    for (const { door } of this.closedDoors.flat()) this.visibility.setDoor(door, !open.has(door));
  }

  /** Updates the explored area for all the game's viewers, as the walkers go from one distance to another. */
  explore(game: Explorer, from = 0, to = this.length): void {
    if (typeof game?.explore !== 'function') throw new InputError('explore takes a Lighting');
    for (let step = Math.ceil(from / this.stride); step * this.stride <= Math.min(to, this.length); step++) {
      this.goTo(step * this.stride);
      game.explore();
    }
  }
}

/** A `GroupWalk` of one, which moves a copy of its light. */
export class Walk<Walker extends Point & View = Point & View> {
  private readonly walker: Walker;
  private readonly walk: GroupWalk;

  constructor(
    readonly route: Route,
    private readonly light: Walker,
    visibility: Visibility,
    readonly repeats = false,
  ) {
    this.walker = light && typeof light === 'object' ? { ...light } : light;
    this.walk = new GroupWalk([{ route, walker: this.walker }], visibility, repeats);
  }

  /** Sets the doors as they are at this distance, and returns a copy of the light there. */
  goTo(distance: number): Walker & View {
    // A caller may have copied the last result into the light, which must not fix its direction.
    const ownDirection = this.light.direction === this.walker.direction ? undefined : this.light.direction;
    this.walk.goTo(distance);
    const { x, y, direction } = this.walker;
    return { ...this.light, x, y, direction: ownDirection ?? direction };
  }

  /** Updates the explored area between two distances. If the game lists the walk's light, that light moves too. */
  explore(game: Explorer, from = 0, to = this.route.length): void {
    if (typeof game?.explore !== 'function') throw new InputError('explore takes a Lighting');
    const { viewers, lights } = game;
    const walker = Object.assign(this.walker, this.light);
    const moved = (one: Point & View) => (one === this.light ? walker : one);
    game.viewers = viewers?.includes(this.light) ? viewers.map(moved) : [walker];
    game.lights = lights?.map(moved);
    this.walk.explore(game, from, to);
    Object.assign(game, { viewers, lights });
  }
}

import { InputError, inRange } from '../errors.js';
import type { Point } from '../geometry/index.js';
import { wrap } from '../math.js';
import { checkVisibility, type View, type Visibility } from '../visibility/index.js';
import { paceOn } from '../paths/index.js';
import { Route } from '../paths/index.js';

/** What a walk needs of a `Lighting`. */
interface Explorer {
  lights?: (Point & View)[];
  viewers: (Point & View)[] | undefined;
  explore(): unknown;
}

/** In paces: how far ahead a door opens, and how often a walker looks around. */
const DOOR_REACH = 1;
const LOOK_EVERY = 0.5;

/** A light on a route. One that goes round and round closes the doors behind it, so that each round is the same. */
export class Walk<Walker extends Point & View = Point & View> {
  /** The doors on the way that were closed at the start. */
  readonly closedDoors: Route['doors'];
  private readonly pace: number;

  constructor(
    readonly route: Route,
    private readonly light: Walker,
    private readonly visibility: Visibility,
    readonly repeats = false,
  ) {
    checkVisibility('Walk', visibility);
    if (!(route instanceof Route)) throw new InputError('a Walk takes a Route first; make one from the waypoints');
    if (typeof light !== 'object' || !light) throw new InputError('a Walk takes a light second, such as { range: 8 }');
    this.closedDoors = route.doors.filter(({ door }) => visibility.doors[door].closed);
    this.pace = paceOn(visibility);
  }

  /** The distance between looks, which is even, so that what has been seen does not depend on the frame rate. */
  get stride(): number {
    return Math.min(LOOK_EVERY * this.pace, (this.light.range || Infinity) / 4);
  }

  /** Sets the doors as they are at this distance, and returns the light there. */
  goTo(distance: number): Walker & View {
    setDoors(this.visibility, this.closedDoors, this.doorsOpenAt(distance));
    return this.lightAt(distance);
  }

  /** Looks around along a stretch. Where the lighting lists the walk's light, that moves along. */
  explore(lighting: Explorer, from = 0, to = this.route.length): void {
    checkExplorer(lighting);
    const { viewers, lights } = lighting;
    for (const distance of stepsOf(this.stride, from, Math.min(to, this.route.length))) {
      const here = this.goTo(distance);
      const moved = (one: Point & View) => (one === this.light ? here : one);
      lighting.viewers = viewers?.includes(this.light) ? viewers.map(moved) : [here];
      lighting.lights = lights?.map(moved);
      lighting.explore();
    }
    Object.assign(lighting, { viewers, lights });
  }

  doorsOpenAt(distance: number): number[] {
    const [here, margin] = [this.along(distance), DOOR_REACH * this.pace];
    const isOpen = ({ distance: at }: Route['doors'][0]) =>
      this.repeats ? this.along(here - at + margin) < 2 * margin : here > at - margin;
    return this.closedDoors.filter(isOpen).map(({ door }) => door);
  }

  /** A cone with no direction of its own looks along the way, and starts to turn a little before each corner. */
  lightAt(distance: number): Walker & View {
    const { route, light } = this;
    const [here, glance] = [this.along(distance), Math.min(this.pace, route.length / 8)];
    const [behind, ahead] = [route.at(this.along(here - glance)), route.at(this.along(here + glance))];
    const direction = light.direction ?? Math.atan2(ahead.y - behind.y, ahead.x - behind.x);
    return { ...light, ...route.at(here), direction };
  }

  private along(distance: number): number {
    const { length } = this.route;
    inRange('distance', distance, -Number.MAX_VALUE, Infinity);
    return this.repeats ? wrap(distance, length || 1) : Math.min(distance, length);
  }
}

/** Walkers who set out together, at one speed. If they go round and round, each round takes them all as long. */
export class GroupWalk {
  readonly routes: Route[];
  /** That of the longest route. */
  readonly length: number;
  private readonly walks: Walk[];

  constructor(
    private readonly members: { route: Route; walker: Point & View }[],
    private readonly visibility: Visibility,
    private readonly repeats = false,
  ) {
    if (!Array.isArray(members) || members.length === 0 || !members.every((member) => member?.walker)) {
      throw new InputError('a GroupWalk takes a list of { route, walker } first');
    }
    this.walks = members.map(({ route, walker }) => new Walk(route, { ...walker }, visibility, repeats));
    this.routes = members.map(({ route }) => route);
    this.length = Math.max(...this.routes.map(({ length }) => length));
  }

  /** Moves the walkers themselves, and opens each door that any of them has come to. */
  goTo(distance: number): void {
    const { walks, repeats, length } = this;
    const own = ({ route }: Walk) => (repeats && length > 0 ? distance * (route.length / length) : distance);
    const [closed, open] = [
      walks.flatMap((walk) => walk.closedDoors),
      walks.flatMap((walk) => walk.doorsOpenAt(own(walk))),
    ];
    setDoors(this.visibility, closed, open);
    walks.forEach((walk, index) => {
      const { x, y, direction } = walk.lightAt(own(walk));
      Object.assign(this.members[index].walker, { x, y, direction });
    });
  }

  /** Has all the lighting's viewers look around, while the walkers go along a stretch. */
  explore(lighting: Explorer, from = 0, to = this.length): void {
    checkExplorer(lighting);
    const stride = Math.min(...this.walks.map((walk) => walk.stride));
    for (const distance of stepsOf(stride, from, Math.min(to, this.length))) {
      this.goTo(distance);
      lighting.explore();
    }
  }
}

function setDoors(visibility: Visibility, doors: Route['doors'], open: number[]): void {
  for (const { door } of doors) visibility.setDoor(door, !open.includes(door));
}

function checkExplorer(lighting: Explorer): void {
  if (typeof lighting?.explore !== 'function') throw new InputError('explore takes a Lighting');
}

function* stepsOf(stride: number, from: number, to: number): Generator<number> {
  for (let step = Math.ceil(from / stride); step * stride <= to; step++) yield step * stride;
}

import { InputError, inRange } from '../errors.js';
import type { Point } from '../geometry/index.js';
import { wrap } from '../math.js';
import { checkVisibility, type View, type Visibility } from '../visibility/index.js';
import { paceOn } from './pace.js';
import { Route } from './route.js';

/** What a walk needs of a `Lighting`. */
interface Explorer {
  viewers: (Point & View)[] | undefined;
  explore(): unknown;
}

/** In paces: how far ahead a door opens, and how often a walker looks around. */
const DOOR_REACH = 1;
const LOOK_EVERY = 0.5;

/** A light on a route. One that goes round and round closes the doors behind it, so that each round is the same. */
export class Walk<Walker extends Point & View = Point & View> {
  private readonly closedDoors: Route['doors'];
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

  /** Sets the doors as they are at this distance, and returns the light there. */
  goTo(distance: number): Walker & View {
    const { route, visibility, repeats, light } = this;
    const within = (along: number) => (repeats ? wrap(along, route.length || 1) : Math.min(along, route.length));
    const here = within(inRange('distance', distance, -Number.MAX_VALUE, Infinity));
    const margin = DOOR_REACH * this.pace;
    const isOpen = ({ distance: at }: Route['doors'][0]) =>
      repeats ? within(here - at + margin) < 2 * margin : here > at - margin;
    const open = new Set(this.closedDoors.filter(isOpen).map(({ door }) => door));
    for (const { door } of this.closedDoors) {
      if (visibility.doors[door].closed === open.has(door)) visibility.setDoor(door, !open.has(door));
    }
    // A cone with no direction of its own looks along the way, and starts to turn a little before each corner.
    const glance = Math.min(visibility.width / 40, route.length / 8);
    const [behind, ahead] = [route.at(within(here - glance)), route.at(within(here + glance))];
    const direction = light.direction ?? Math.atan2(ahead.y - behind.y, ahead.x - behind.x);
    return { ...light, ...route.at(here), direction };
  }

  /** Looks around at even steps along a stretch, so that what has been seen does not depend on the frame rate. */
  explore(lighting: Explorer, from = 0, to = this.route.length): void {
    if (typeof lighting?.explore !== 'function') throw new InputError('explore takes a Lighting');
    const { viewers } = lighting;
    const stride = Math.min(LOOK_EVERY * this.pace, (this.light.range || Infinity) / 4);
    for (let step = Math.ceil(from / stride); step * stride <= Math.min(to, this.route.length); step++) {
      lighting.viewers = [this.goTo(step * stride)];
      lighting.explore();
    }
    lighting.viewers = viewers;
  }
}

/** The rules by which a walker chooses its route. */
import { InputError } from '../errors.js';
import type { Point } from '../geometry/index.js';
import type { ExploredArea } from '../light/index.js';
import { Route } from '../paths/index.js';
import { Visibility } from '../visibility/index.js';
import { placeOfDoor } from './doors.js';
import { KnownFloor } from './known-floor.js';

export interface RouteRules {
  /** The indexes of doors that are not to be opened. */
  keepsClosed?: number[];
  /** Refuses a leg that leaves the explored floor and is over three times as long as the straight line. */
  refusesDetours?: boolean;
}

type DoorTest = (door: number) => boolean;

const MAX_DETOUR = 3;
const NO_DOOR: DoorTest = () => false;

/** A route needs a door that is locked, or that is to be kept closed. */
export class DoorError extends InputError {
  constructor(
    readonly door: number,
    place: string,
  ) {
    super(`the route needs the door at ${place}, which it may not open; open that, or move a waypoint`);
  }
}

export class Router {
  private readonly known: KnownFloor | undefined;

  /** `explored` is undefined in a game without fog. */
  constructor(
    private readonly visibility: Visibility,
    private readonly explored: ExploredArea | undefined,
    private readonly rules: RouteRules,
  ) {
    this.known = explored && new KnownFloor(visibility, explored);
  }

  through([start, ...waypoints]: Point[]): Route {
    const route = new Route([start], this.visibility);
    for (const to of waypoints) {
      const from = route.points.at(-1)!;
      route.append(this.overKnownFloor(from, to) ?? this.shortest(from, to));
    }
    return route;
  }

  /** The rules for opening doors, in the order to try. Secret doors are a last resort, and are never used under fog. */
  private get doorTests(): DoorTest[] {
    const { doors } = this.visibility;
    const mayOpen: DoorTest = (door) => !doors[door].locked && !this.rules.keepsClosed?.includes(door);
    const plain: DoorTest = (door) => mayOpen(door) && !doors[door].secret;
    return this.explored || !doors.some(({ secret }) => secret) ? [plain] : [plain, mayOpen];
  }

  /** A route that stays on explored floor. One that opens no door is preferred. */
  private overKnownFloor(from: Point, to: Point): Route | undefined {
    const { visibility, known } = this;
    if (!known?.has(to)) return undefined;
    for (const opens of [NO_DOOR, ...this.doorTests]) {
      const route = this.tryRoute([from, to], opens);
      if (!route) continue;
      const floor = opens === NO_DOOR ? known : new KnownFloor(withDoorsOpen(visibility, opens), this.explored!);
      if (floor.containsPath(route.points)) return route;
      const points = floor.path(from, to);
      if (points) return this.tryRoute([from, ...points], opens);
    }
    return undefined;
  }

  private shortest(from: Point, to: Point): Route {
    const route = this.doorTests.reduce<Route | undefined>(
      (found, opens) => found ?? this.tryRoute([from, to], opens),
      undefined,
    );
    const between = `from ${from.x},${from.y} to ${to.x},${to.y}`;
    if (!route) {
      throw (
        this.blockingDoor(from, to) ??
        new InputError(`no route leads ${between}; move a waypoint, or open a secret door on the way`)
      );
    }
    if (this.rules.refusesDetours && route.length > MAX_DETOUR * Math.hypot(to.x - from.x, to.y - from.y)) {
      throw new InputError(
        `the route ${between} is a long detour over unexplored floor; check the place, or give waypoints`,
      );
    }
    return route;
  }

  private tryRoute(points: Point[], opens: DoorTest): Route | undefined {
    try {
      return new Route(points, this.visibility, opens);
    } catch (error) {
      if (error instanceof InputError) return undefined;
      throw error;
    }
  }

  /**
   * Finds the door to blame for there being no route. It allows the forbidden doors, then forbids those on the route
   * one by one until no route is left, so that a door that is only a short cut is not blamed.
   */
  private blockingDoor(from: Point, to: Point): DoorError | undefined {
    const { doors } = this.visibility;
    const opens = this.doorTests.at(-1)!;
    // The players may read the message, so it names a secret door only if the caller listed that door.
    const allowed = new Set(
      [...doors.keys()].filter((door) => opens(door) || !doors[door].secret || this.rules.keepsClosed?.includes(door)),
    );
    for (let blamed: number | undefined; ;) {
      const route = this.tryRoute([from, to], (door) => allowed.has(door));
      if (!route) return blamed === undefined ? undefined : new DoorError(blamed, placeOfDoor(doors[blamed]));
      blamed = route.doors.find(({ door }) => doors[door].closed && !opens(door) && allowed.has(door))?.door;
      if (blamed === undefined) return undefined;
      allowed.delete(blamed);
    }
  }
}

function withDoorsOpen(visibility: Visibility, opens: DoorTest): Visibility {
  const copy = new Visibility(visibility.toMap());
  for (const door of visibility.doors.keys()) if (opens(door)) copy.setDoor(door, false);
  return copy;
}

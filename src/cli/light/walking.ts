import { InputError, Route, Visibility, Walk, type Light, type Point } from '../../index.js';
import type { Walking } from '../../scenes/light/level.js';
import type { Spot } from './spot.js';

export interface WalkPlan {
  waypoints: Spot[];
  speed: number | undefined;
  seconds: number | undefined;
  /** Whether it comes back to its start and goes round again. */
  repeats: boolean;
  isStill: boolean;
}

/** By this much, a walk's speed may change so that a loop closes. */
const SPEED_SLACK = 0.05;

/** `shutBy` has the `--close` of each door that one shut. */
export function walkingOf(
  plan: WalkPlan,
  points: Point[],
  walker: Light,
  visibility: Visibility,
  shutBy: Map<number, Spot>,
): Walking {
  const { seconds, repeats } = plan;
  const route = routeThrough(repeats ? [...points, points[0]] : points, visibility, shutBy);
  let speed = plan.speed ?? ((seconds && route.length / seconds) || Math.max(visibility.width, visibility.height) / 6);
  if (repeats && seconds && route.length > 0) {
    const closing = (Math.max(1, Math.round((speed * seconds) / route.length)) * route.length) / seconds;
    if (Math.abs(closing - speed) > SPEED_SLACK * speed) {
      const lap = Number((route.length / speed).toPrecision(3));
      throw new InputError(
        `at this --speed a round takes ${lap} seconds, so the loop would jump; drop --duration or --speed, or add --no-loop`,
      );
    }
    speed = closing;
  }
  return { walk: new Walk(route, { ...walker }, visibility, repeats), walker, speed, isOver: plan.isStill };
}

function routeThrough(points: Point[], visibility: Visibility, shutBy: Map<number, Spot>): Route {
  const route = tryRoute(points, visibility);
  if (route instanceof Route) return route;
  const door = lockInTheWay(points, visibility);
  if (door === undefined) throw route;
  const [closing, { from, to }] = [shutBy.get(door), visibility.doors[door]];
  if (closing) {
    throw new InputError(`--close ${closing.text} shuts a door that --path needs; drop it, or move a waypoint`);
  }
  // With a decimal point it names the point, and not a cell.
  const place = [from.x + to.x, from.y + to.y].map((sum) => (sum / 2).toFixed(2).replace(/0$/, '')).join();
  throw new InputError(`--path needs the door at ${place}, which is locked; add --open ${place}, or move a waypoint`);
}

function tryRoute(points: Point[], visibility: Visibility): Route | InputError {
  try {
    return new Route(points, visibility);
  } catch (error) {
    if (error instanceof InputError) return error;
    throw error;
  }
}

/** Unlocks every door of a copy, and locks those on the route again until one leaves no way. A short cut is not blamed. */
function lockInTheWay(points: Point[], visibility: Visibility): number | undefined {
  const isLocked = (door: number) => visibility.doors[door].locked && visibility.doors[door].closed;
  if (!visibility.doors.some((_, door) => isLocked(door))) return undefined;
  const copy = new Visibility({
    ...visibility.toMap(),
    doors: visibility.doors.map((door) => ({ ...door, locked: false })),
  });
  for (let latest: number | undefined; ;) {
    const route = tryRoute(points, copy);
    if (!(route instanceof Route)) return latest;
    latest = route.doors.find(({ door }) => isLocked(door) && !copy.doors[door].locked)?.door;
    if (latest === undefined) return undefined;
    copy.setDoor(latest, true, { locked: true });
  }
}

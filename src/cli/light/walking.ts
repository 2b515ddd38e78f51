import { GroupWalk, InputError, Route, Visibility, type Point, type Size } from '../../index.js';
import { placeOf } from './doors.js';
import type { Placed } from './party.js';
import type { Spot } from './spot.js';

export interface WalkPlan {
  speed: number | undefined;
  seconds: number | undefined;
  /** Whether it comes back to its start and goes round again. */
  repeats: boolean;
  isStill: boolean;
}

/** By this much, a walk's speed may change so that a loop closes. */
const SPEED_SLACK = 0.05;

/** `shutBy` has the `--close` of each door that one shut. */
export function walkOf(
  { repeats }: WalkPlan,
  party: Placed[],
  visibility: Visibility,
  shutBy: Map<number, Spot>,
): GroupWalk {
  // A door that was just shut is locked while the ways are found, and no longer.
  const shut = [...shutBy.keys()].filter((door) => !visibility.doors[door].locked);
  for (const door of shut) visibility.setDoor(door, true, { locked: true });
  const members = party.flatMap(({ light: walker, waypoints: points }) =>
    points ? { walker, route: routeThrough(repeats ? [...points, points[0]] : points, visibility, shutBy) } : [],
  );
  for (const door of shut) visibility.setDoor(door, true, { locked: false });
  return new GroupWalk(members, visibility, repeats);
}

/** `shown` is the size of what the picture shows. */
export function speedOf(plan: WalkPlan, { length }: GroupWalk, shown: Size): number {
  const { seconds, repeats } = plan;
  let speed = plan.speed ?? ((seconds && length / seconds) || Math.max(shown.width, shown.height) / 6);
  if (repeats && seconds && length > 0) {
    const closing = (Math.max(1, Math.round((speed * seconds) / length)) * length) / seconds;
    if (Math.abs(closing - speed) > SPEED_SLACK * speed) {
      const lap = Number((length / speed).toPrecision(3));
      throw new InputError(
        `at this --speed a round takes ${lap} seconds, so the loop would jump; drop --duration or --speed, or add --no-loop`,
      );
    }
    speed = closing;
  }
  return speed;
}

function routeThrough(points: Point[], visibility: Visibility, shutBy: Map<number, Spot>): Route {
  const route = tryRoute(points, visibility);
  if (route instanceof Route) return route;
  const door = lockInTheWay(points, visibility, shutBy);
  if (door === undefined) throw route;
  const closing = shutBy.get(door);
  if (closing) {
    throw new InputError(`--close ${closing.text} shuts a door that --path needs; drop it, or move a waypoint`);
  }
  const place = placeOf(visibility.doors[door]);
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
function lockInTheWay(points: Point[], visibility: Visibility, shutBy: Map<number, Spot>): number | undefined {
  const isLocked = (door: number) => visibility.doors[door].locked && visibility.doors[door].closed;
  // The players may read the message, so a secret door is a wall, unless the same command names it.
  const mayBeNamed = (door: number) => !visibility.doors[door].secret || shutBy.has(door);
  if (!visibility.doors.some((_, door) => isLocked(door))) return undefined;
  const copy = new Visibility({
    ...visibility.toMap(),
    doors: visibility.doors.map((door, index) => ({ ...door, locked: !mayBeNamed(index) && door.locked })),
  });
  for (let latest: number | undefined; ;) {
    const route = tryRoute(points, copy);
    if (!(route instanceof Route)) return latest;
    latest = route.doors.find(({ door }) => isLocked(door) && !copy.doors[door].locked)?.door;
    if (latest === undefined) return undefined;
    copy.setDoor(latest, true, { locked: true });
  }
}

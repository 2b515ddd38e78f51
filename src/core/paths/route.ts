import { InputError, inRange } from '../errors.js';
import { boundsOf, checkPoint, crossingOf, type Point } from '../geometry/index.js';
import { mix } from '../math.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { pointsOf } from './body/disc.js';
import type { DoorTest } from './filter.js';
import { Navigator, navigatorOn } from './navigator.js';
import { crackOn, paceOn } from './pace.js';

/** The distance kept from walls, in units of `paceOn`. A light exactly on a wall would shine to both sides of it. */
const CLEARANCE = 1e-6;

/** The shortest path, offset slightly from the walls. On a map of segments it avoids gaps narrower than `crackOn`. */
function pathBetween(from: Point, to: Point, { point, disc }: Navigator, visibility: Visibility): Point[] | undefined {
  const exact = point.path(from.x, from.y, to.x, to.y);
  if (!exact) return undefined;
  const points = pointsOf(exact);
  const margin = Math.max(CLEARANCE * paceOn(visibility), disc.clearance.minRadius);
  if (visibility.isGrid) return disc.pathAlong(points, margin, margin) ?? points;
  return disc.pathAlong(points, Math.max(crackOn(visibility) / 2, margin), margin);
}

/** The navigators to try, in order. Each one passes a different set of closed doors. */
function navigatorsFor({ world, doors }: Visibility, opens: DoorTest | undefined): Navigator[] {
  if (!opens) {
    const unlocked = navigatorOn(world, 'unlocked');
    return doors.some((door) => door.secret) ? [navigatorOn(world, 'plain'), unlocked] : [unlocked];
  }
  // Call `opens` before searching, because it may run queries that would overwrite the search's state.
  const isOpened = doors.map(({ closed }, door) => closed && opens(door));
  return [isOpened.includes(true) ? new Navigator(world, (door) => isOpened[door]) : navigatorOn(world)];
}

/**
 * The shortest path through waypoints and unlocked doors. It uses a secret door only if there is no other path. On a
 * map of segments, it passes no gap narrower than a tenth of a square. The constructor throws if there is no path.
 */
export class Route {
  readonly length: number;
  /** The start, each turn, and the end. */
  readonly points: Point[];
  /** The index of each door that the route passes, with its distance from the start. */
  readonly doors: { door: number; distance: number }[] = [];
  /** Each point's distance along the route. */
  private readonly distances = [0];

  constructor(waypoints: Point[], visibility: Visibility);
  /** @internal `opens` says exactly which closed doors it may pass, by their indexes. */

  constructor(waypoints: Point[], visibility: Visibility, opens: DoorTest | undefined);
  constructor(waypoints: Point[], visibility: Visibility, opens?: DoorTest) {
    checkVisibility('Route', visibility);
    if (!Array.isArray(waypoints) || waypoints.length === 0) throw new InputError('a Route takes a list of waypoints');
    for (const waypoint of waypoints) checkPoint('a waypoint', waypoint);
    const navigators = navigatorsFor(visibility, opens);
    this.points = waypoints.flatMap((to, index) => {
      if (index === 0) return [to];
      for (const navigator of navigators) {
        const path = pathBetween(waypoints[index - 1], to, navigator, visibility);
        if (path) return path.slice(1);
      }
      throw new InputError(`no route leads from waypoint ${index} to waypoint ${index + 1}; move one of them`);
    });
    for (let end = 1; end < this.points.length; end++) {
      const [a, b, start] = [this.points[end - 1], this.points[end], this.distances[end - 1]];
      this.distances.push(start + Math.hypot(b.x - a.x, b.y - a.y));
      for (const door of visibility.world.doorsNear(boundsOf([a.x, a.y, b.x, b.y]))) {
        const share = crossingOf(a, b, visibility.doors[door].from, visibility.doors[door].to);
        if (share !== undefined) this.doors.push({ door, distance: mix(start, this.distances[end], share) });
      }
    }
    this.length = this.distances.at(-1)!;
  }

  /** @internal Extends this route with one that starts at its end. */
  append({ points, distances, doors, length }: Route): void {
    const start = this.length;
    for (let at = 1; at < points.length; at++) {
      this.points.push(points[at]);
      this.distances.push(start + distances[at]);
    }
    for (const { door, distance } of doors) this.doors.push({ door, distance: start + distance });
    Object.assign(this, { length: start + length });
  }

  /** Returns the point at a distance along the route, clamped to its ends. */
  at(distance: number): Point {
    const { points, distances } = this;
    inRange('distance', distance, -Infinity, Infinity);
    const end = distances.findIndex((along) => along > distance);
    if (end <= 0) return points.at(end)!;
    const share = (distance - distances[end - 1]) / (distances[end] - distances[end - 1]);
    return { x: mix(points[end - 1].x, points[end].x, share), y: mix(points[end - 1].y, points[end].y, share) };
  }
}

import { InputError, inRange } from '../errors.js';
import { boundsOf, checkPoint, crossingOf, type Point } from '../geometry/index.js';
import { mix } from '../math.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { pointsOf } from './body/disc.js';
import type { DoorTest } from './filter.js';
import { Navigator, navigatorOn } from './navigator.js';
import { crackOn, paceOn } from './pace.js';

/** In paces. A light on a wall would shine to both sides of it. */
const CLEARANCE = 1e-6;

/** The shortest path, unless that slips through a crack. */
function pathBetween(from: Point, to: Point, { point, disc }: Navigator, visibility: Visibility): Point[] | undefined {
  const exact = point.path(from.x, from.y, to.x, to.y);
  if (!exact) return undefined;
  const points = pointsOf(exact);
  const margin = Math.max(CLEARANCE * paceOn(visibility), disc.clearance.minRadius);
  if (visibility.isGrid) return disc.pathAlong(points, margin, margin) ?? points;
  return disc.pathAlong(points, Math.max(crackOn(visibility) / 2, margin), margin);
}

/** In the order in which they are tried. */
function navigatorsFor({ world, doors }: Visibility, opens: DoorTest | undefined): Navigator[] {
  if (!opens) {
    const unlocked = navigatorOn(world, 'unlocked');
    return doors.some((door) => door.secret) ? [navigatorOn(world, 'plain'), unlocked] : [unlocked];
  }
  // It is asked beforehand, since it may make queries of its own.
  const isOpened = doors.map(({ closed }, door) => closed && opens(door));
  return [isOpened.includes(true) ? new Navigator(world, (door) => isOpened[door]) : navigatorOn(world)];
}

/** The shortest path through waypoints, and through doors that are not locked. It takes a secret one only if it must. */
export class Route {
  readonly length: number;
  /** Where it starts, turns and ends. */
  readonly points: Point[];
  /** Each door that it passes, by its index, and how far along. */
  readonly doors: { door: number; distance: number }[] = [];
  /** How far along each point lies. */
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
      throw new InputError(`no way leads from waypoint ${index} to waypoint ${index + 1}; move one of them`);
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

  /** @internal Goes on along a route that starts where this one ends. */
  append({ points, distances, doors, length }: Route): void {
    const start = this.length;
    for (let at = 1; at < points.length; at++) {
      this.points.push(points[at]);
      this.distances.push(start + distances[at]);
    }
    for (const { door, distance } of doors) this.doors.push({ door, distance: start + distance });
    Object.assign(this, { length: start + length });
  }

  at(distance: number): Point {
    const { points, distances } = this;
    inRange('distance', distance, -Infinity, Infinity);
    const end = distances.findIndex((along) => along > distance);
    if (end <= 0) return points.at(end)!;
    const share = (distance - distances[end - 1]) / (distances[end] - distances[end - 1]);
    return { x: mix(points[end - 1].x, points[end].x, share), y: mix(points[end - 1].y, points[end].y, share) };
  }
}

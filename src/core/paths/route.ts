import { InputError, inRange } from '../errors.js';
import { boundsOf, checkPoint, crossingOf, type Point } from '../geometry/index.js';
import { mix } from '../math.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { navigatorOn, type Navigator } from './navigator.js';
import { withDoorsOpened, withTheseOpened } from './opened-doors.js';
import { paceOn } from './pace.js';

/** In paces. A light on a wall would shine to both sides of it. */
const CLEARANCE = 1e-6;
/** In squares, or in paces if those are shorter. Where a wall is drawn up to another, it may miss by a pixel. */
const CRACK = 0.01;

/** The shortest path, unless that slips through a crack. */
function pathBetween(
  from: Point,
  to: Point,
  { point, disc }: Navigator,
  visibility: Visibility,
): Float64Array | undefined {
  const pace = paceOn(visibility);
  const exact = point.path(from.x, from.y, to.x, to.y);
  const margin = Math.max(CLEARANCE * pace, disc.clearance.minRadius);
  if (visibility.isGrid) return exact && (disc.pathAlong(exact, margin, margin) ?? exact);
  return exact && disc.pathAlong(exact, Math.max((CRACK * Math.min(pace, 1)) / 2, margin), margin);
}

/** The points at which the shortest way turns, and its end. */
function wayBetween(from: Point, to: Point, visibility: Visibility, opens?: (door: number) => boolean) {
  const hasSecrets = !opens && visibility.doors.some((door) => door.secret);
  for (const opening of hasSecrets ? (['plain', 'secret too'] as const) : (['secret too'] as const)) {
    const { world } = visibility;
    const navigator = navigatorOn(opens ? withTheseOpened(world, opens) : withDoorsOpened(world, opening));
    const path = pathBetween(from, to, navigator, visibility);
    if (path) {
      return Array.from({ length: path.length / 2 - 1 }, (_, at) => ({ x: path[2 * at + 2], y: path[2 * at + 3] }));
    }
  }
  return undefined;
}

/** The shortest way through waypoints, and through doors that are not locked. It takes a secret one only if it must. */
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
   
  constructor(waypoints: Point[], visibility: Visibility, opens: ((door: number) => boolean) | undefined);
  constructor(waypoints: Point[], visibility: Visibility, opens?: (door: number) => boolean) {
    checkVisibility('Route', visibility);
    if (!Array.isArray(waypoints) || waypoints.length === 0) throw new InputError('a Route takes a list of waypoints');
    for (const waypoint of waypoints) checkPoint('a waypoint', waypoint);
    this.points = waypoints.flatMap((to, index) => {
      const from = waypoints[index - 1];
      const way = index === 0 ? [to] : wayBetween(from, to, visibility, opens);
      if (way) return way;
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

  at(distance: number): Point {
    const { points, distances } = this;
    inRange('distance', distance, -Infinity, Infinity);
    const end = distances.findIndex((along) => along > distance);
    if (end <= 0) return points.at(end)!;
    const share = (distance - distances[end - 1]) / (distances[end] - distances[end - 1]);
    return { x: mix(points[end - 1].x, points[end].x, share), y: mix(points[end - 1].y, points[end].y, share) };
  }
}

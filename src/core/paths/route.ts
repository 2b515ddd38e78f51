import { InputError, inRange } from '../errors.js';
import { checkPoint, crossingOf, type Point } from '../geometry/index.js';
import { mix } from '../math.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { WayFinder } from './way.js';

/** A way through waypoints, around every kind of wall and through doors. It takes a secret one only if it must. */
export class Route {
  readonly length: number;
  /** Where it starts, turns and ends. */
  readonly points: Point[];
  /** Each door that it passes, by its index, and how far along. */
  readonly doors: { door: number; distance: number }[] = [];
  /** How far along each point lies. */
  private readonly distances = [0];

  constructor(waypoints: Point[], visibility: Visibility) {
    checkVisibility('Route', visibility);
    if (!Array.isArray(waypoints) || waypoints.length === 0) throw new InputError('a Route takes a list of waypoints');
    for (const waypoint of waypoints) checkPoint('a waypoint', waypoint);
    const plain = new WayFinder(visibility, false);
    const secret = visibility.doors.some((door) => door.secret) ? new WayFinder(visibility, true) : undefined;
    this.points = waypoints.flatMap((to, index) => {
      const from = waypoints[index - 1];
      const way = index === 0 ? [to] : (plain.between(from, to) ?? secret?.between(from, to));
      if (way) return way;
      throw new InputError(`no way leads from waypoint ${index} to waypoint ${index + 1}; move one of them`);
    });
    for (let end = 1; end < this.points.length; end++) {
      const [a, b, start] = [this.points[end - 1], this.points[end], this.distances[end - 1]];
      this.distances.push(start + Math.hypot(b.x - a.x, b.y - a.y));
      visibility.doors.forEach(({ from, to }, door) => {
        const share = crossingOf(a, b, from, to);
        if (share !== undefined) this.doors.push({ door, distance: mix(start, this.distances[end], share) });
      });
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

import { squaredDistanceBetween, type Point } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import type { Clearance, Edge } from './clearance.js';

/** How many walls one step may glance off. */
const MOST_CONTACTS = 4;

/** Where a moving disc meets a wall: the share of its step, and the unit vector from the wall to its centre. */
interface Contact extends Point {
  share: number;
}

/**
 * Moves a disc until it meets a wall, and then along that with what is left of the step. `seedAt` gives a corner of the
 * open triangle that holds a point.
 */
export function slide(
  clearance: Clearance,
  seedAt: (point: Point) => number | undefined,
  radius: number,
  { x, y }: Point,
  { x: dx, y: dy }: Point,
): Point {
  const [wantedX, wantedY] = [dx, dy];
  for (let contacts = 0; contacts < MOST_CONTACTS && dx * wantedX + dy * wantedY > 0; contacts++) {
    const seed = seedAt({ x, y });
    if (seed === undefined) break;
    let first: Contact = { share: 1, x: 0, y: 0 };
    for (const [ax, ay, bx, by] of clearance.wallsNear(seed, radius, [x, y, x + dx, y + dy])) {
      const contact = contactWith([ax - x, ay - y, bx - x, by - y], dx, dy, radius, clearance.slack / 2);
      if (contact && contact.share < first.share) first = contact;
    }
    x += first.share * dx;
    y += first.share * dy;
    const inwards = dx * first.x + dy * first.y;
    dx = (1 - first.share) * (dx - inwards * first.x);
    dy = (1 - first.share) * (dy - inwards * first.y);
  }
  return { x, y };
}

/** For a disc at the origin. One that overlaps the wall already may move, but no deeper. */
function contactWith(wall: Edge, dx: number, dy: number, radius: number, slack: number): Contact | undefined {
  const now = offsetFrom(wall, 0, 0);
  const closest = Math.min(radius - slack, now.distance - slack / 64);
  if (closest > 0 && squaredDistanceBetween(dx, dy, ...wall) >= closest * closest) return undefined;
  // The distance is convex along the step, so Newton's method comes to the contact from the safe side.
  for (let share = 0, offset = now; ; offset = offsetFrom(wall, share * dx, share * dy)) {
    const approach = -(dx * offset.x + dy * offset.y);
    if (approach <= 0) return undefined;
    if (offset.distance <= radius + slack) {
      // A disc that is level with the wall's face meets that, and not its end, or a seam would deflect it.
      const face = offsetFrom(wall, share * dx, share * dy, Infinity);
      const { x, y } = face.distance >= radius - slack && dx * face.x + dy * face.y < 0 ? face : offset;
      return { share, x, y };
    }
    share += (offset.distance - radius) / approach;
  }
}

/**
 * From a wall, drawn out by `extension` at both ends, to a point: the distance and the unit vector. From a point on the
 * wall, that leads to its floor.
 */
function offsetFrom([ax, ay, bx, by]: Edge, x: number, y: number, extension = 0): Point & { distance: number } {
  const length = Math.hypot(bx - ax, by - ay);
  const [alongX, alongY] = [(bx - ax) / length, (by - ay) / length];
  const along = (x - ax) * alongX + (y - ay) * alongY;
  const beyond = along - clamp(along, -extension, length + extension);
  const aside = (y - ay) * alongX - (x - ax) * alongY;
  const distance = Math.hypot(beyond, aside);
  if (distance === 0) return { distance, x: -alongY, y: alongX };
  return {
    distance,
    x: (beyond * alongX - aside * alongY) / distance,
    y: (beyond * alongY + aside * alongX) / distance,
  };
}

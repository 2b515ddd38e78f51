/**
 * Collide and slide (see Fauerby, "Improved Collision Detection and Response", 2003): a disc moves until it hits a
 * wall, and the rest of its step is projected along that wall. Newton's method finds the time of impact.
 */
import type { Point } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import { next, prev } from '../../visibility/index.js';
import type { Clearance } from './clearance.js';

/** The maximum number of collisions in one step. */
const MAX_CONTACTS = 4;
const MAX_NEWTON_STEPS = 64;

/** Numbers are passed in fields that start as floats, since V8 allocates each float that is passed to a function. */
export class Slide {
  /** Where the disc is. */
  readonly position = { x: 0.5, y: 0.5 };
  /** The corner that faces the first wall that the latest step met, or -1, and the point of contact. */
  wall = -1;
  readonly contact = { x: 0.5, y: 0.5 };
  private readonly target = { x: 0.5, y: 0.5 };
  private radius = 0.5;
  private dx = 0.5;
  private dy = 0.5;
  /** The earliest contact so far: its time in the step, from 0 to 1, and the unit vector from the wall to the disc. */
  private time = 0.5;
  private readonly normal = { x: 0.5, y: 0.5 };
  /** The input and the result of `measure`. */
  private readonly probe = { time: 0.5, distance: 0.5, x: 0.5, y: 0.5 };

  constructor(private readonly clearance: Clearance) {}

  /** Moves `position`, at which the disc must fit. */
  step(radius: number, step: Point): void {
    const { clearance, position, target, normal } = this;
    this.radius = radius;
    this.wall = -1;
    let { x: remainingX, y: remainingY } = step;
    for (let contacts = 0; contacts < MAX_CONTACTS && remainingX * step.x + remainingY * step.y > 0; contacts++) {
      // Shorten a step that is longer than the map. It must hit a wall anyway, and its length would cost precision.
      const { width, height } = clearance.mesh;
      const scale = Math.min(1, (2 * (width + height)) / (Math.abs(remainingX) + Math.abs(remainingY)));
      const dx = (this.dx = scale * remainingX);
      const dy = (this.dy = scale * remainingY);
      target.x = position.x + dx;
      target.y = position.y + dy;
      clearance.findWalls(clearance.locate(position), position, target, radius - clearance.tolerance / 2);
      this.time = 1;
      let wall = -1;
      for (let at = 0; at < clearance.wallCount; at++) {
        if (this.meetsSooner(clearance.walls[at])) wall = clearance.walls[at];
      }
      position.x += this.time * dx;
      position.y += this.time * dy;
      if (wall < 0) return;
      if (contacts === 0) {
        this.wall = wall;
        this.probe.time = 0;
        this.measure(wall, false);
        this.contact.x = position.x - this.probe.distance * this.probe.x;
        this.contact.y = position.y - this.probe.distance * this.probe.y;
      }
      const inwards = remainingX * normal.x + remainingY * normal.y;
      remainingX = (1 - scale * this.time) * (remainingX - inwards * normal.x);
      remainingY = (1 - scale * this.time) * (remainingY - inwards * normal.y);
    }
  }

  /** If the step meets this wall before any other so far, sets `time` and `normal`. */
  private meetsSooner(wall: number): boolean {
    const { probe, normal, radius, dx, dy, position, target } = this;
    const { tolerance } = this.clearance;
    probe.time = 0;
    this.measure(wall, false);
    // A disc that rounding has left a little inside a wall may move along it.
    if (!this.clearance.isNear(wall, position, target, probe.distance - tolerance / 64)) return false;
    // The distance is convex along the step, so Newton's method never overshoots the contact.
    for (let steps = 0; ; steps++) {
      const approach = -(dx * probe.x + dy * probe.y);
      if (!(approach > 0) || probe.time >= this.time) return false;
      if (probe.distance <= radius + tolerance / 2 || steps === MAX_NEWTON_STEPS) break;
      probe.time += (probe.distance - radius) / approach;
      this.measure(wall, false);
    }
    this.time = probe.time;
    normal.x = probe.x;
    normal.y = probe.y;
    // If the disc also touches the wall's line, use the line's normal, so that a joint between walls cannot deflect it.
    this.measure(wall, true);
    if (probe.distance >= radius - tolerance && dx * probe.x + dy * probe.y < 0) {
      normal.x = probe.x;
      normal.y = probe.y;
    }
    return true;
  }

  /** Sets the distance and the unit vector from a wall, or from its whole line, to the disc at `probe.time`. */
  private measure(wall: number, isLine: boolean): void {
    const { probe, position } = this;
    const { pointAt, points } = this.clearance.mesh;
    const { xy } = points;
    const a = 2 * pointAt[next(wall)];
    const b = 2 * pointAt[prev(wall)];
    const length = Math.sqrt((xy[b] - xy[a]) ** 2 + (xy[b + 1] - xy[a + 1]) ** 2);
    // Rounding can make an edge's length 0. It then has no line, and any direction gives the distance to its point.
    const alongX = length > 0 || isLine ? (xy[b] - xy[a]) / length : 1;
    const alongY = length > 0 || isLine ? (xy[b + 1] - xy[a + 1]) / length : 0;
    const x = position.x - xy[a] + probe.time * this.dx;
    const y = position.y - xy[a + 1] + probe.time * this.dy;
    const along = x * alongX + y * alongY;
    const beyond = isLine ? 0 : along - clamp(along, 0, length);
    const aside = y * alongX - x * alongY;
    probe.distance = Math.sqrt(beyond * beyond + aside * aside);
    probe.x = (beyond * alongX - aside * alongY) / probe.distance;
    probe.y = (beyond * alongY + aside * alongX) / probe.distance;
  }
}

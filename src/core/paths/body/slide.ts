/** Collide and slide: a disc moves until it meets a wall, and then along that wall with the rest of its step. */
import type { Point } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import { next, prev } from '../../visibility/index.js';
import type { Clearance } from './clearance.js';

/** How many walls one step may glance off. */
const MAX_CONTACTS = 4;
const MAX_NEWTON_STEPS = 64;

/** Its numbers are fields that start as fractions, since V8 allocates each fraction that is passed to a function. */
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
  /** The earliest contact so far: its share of the step, and the unit vector from the wall to the disc. */
  private share = 0.5;
  private readonly normal = { x: 0.5, y: 0.5 };
  /** The input and the result of `measure`. */
  private readonly probe = { share: 0.5, distance: 0.5, x: 0.5, y: 0.5 };

  constructor(private readonly clearance: Clearance) {}

  /** Moves `position`, at which the disc must fit. */
  step(radius: number, step: Point): void {
    const { clearance, position, target, normal } = this;
    this.radius = radius;
    this.wall = -1;
    let { x: restX, y: restY } = step;
    for (let contacts = 0; contacts < MAX_CONTACTS && restX * step.x + restY * step.y > 0; contacts++) {
      // A step that is longer than the map is sure to meet a wall, and would lose precision.
      const { width, height } = clearance.mesh;
      const scale = Math.min(1, (2 * (width + height)) / (Math.abs(restX) + Math.abs(restY)));
      const dx = (this.dx = scale * restX);
      const dy = (this.dy = scale * restY);
      target.x = position.x + dx;
      target.y = position.y + dy;
      clearance.findWalls(clearance.locate(position), position, target, radius - clearance.tolerance / 2);
      this.share = 1;
      let wall = -1;
      for (let at = 0; at < clearance.wallCount; at++) {
        if (this.meetsSooner(clearance.walls[at])) wall = clearance.walls[at];
      }
      position.x += this.share * dx;
      position.y += this.share * dy;
      if (wall < 0) return;
      if (contacts === 0) {
        this.wall = wall;
        this.probe.share = 0;
        this.measure(wall, false);
        this.contact.x = position.x - this.probe.distance * this.probe.x;
        this.contact.y = position.y - this.probe.distance * this.probe.y;
      }
      const inwards = restX * normal.x + restY * normal.y;
      restX = (1 - scale * this.share) * (restX - inwards * normal.x);
      restY = (1 - scale * this.share) * (restY - inwards * normal.y);
    }
  }

  /** If the step meets this wall before any other so far, sets `share` and `normal`. */
  private meetsSooner(wall: number): boolean {
    const { probe, normal, radius, dx, dy, position, target } = this;
    const { tolerance } = this.clearance;
    probe.share = 0;
    this.measure(wall, false);
    // A disc that rounding has left a little inside a wall may move along it.
    if (!this.clearance.isNear(wall, position, target, probe.distance - tolerance / 64)) return false;
    // The distance is convex along the step, so Newton's method comes to the contact from the safe side.
    for (let steps = 0; ; steps++) {
      const approach = -(dx * probe.x + dy * probe.y);
      if (!(approach > 0) || probe.share >= this.share) return false;
      if (probe.distance <= radius + tolerance / 2 || steps === MAX_NEWTON_STEPS) break;
      probe.share += (probe.distance - radius) / approach;
      this.measure(wall, false);
    }
    this.share = probe.share;
    normal.x = probe.x;
    normal.y = probe.y;
    // A disc that is level with the wall's face meets the face and not its end, or a seam would deflect it.
    this.measure(wall, true);
    if (probe.distance >= radius - tolerance && dx * probe.x + dy * probe.y < 0) {
      normal.x = probe.x;
      normal.y = probe.y;
    }
    return true;
  }

  /** Sets the distance and the unit vector from a wall, or from its whole line, to the disc at `probe.share`. */
  private measure(wall: number, isLine: boolean): void {
    const { probe, position } = this;
    const { pointAt, points } = this.clearance.mesh;
    const { xy } = points;
    const a = 2 * pointAt[next(wall)];
    const b = 2 * pointAt[prev(wall)];
    const length = Math.sqrt((xy[b] - xy[a]) ** 2 + (xy[b + 1] - xy[a + 1]) ** 2);
    // Rounding can give an edge no length. It then has no line, and any direction serves to measure from its point.
    const alongX = length > 0 || isLine ? (xy[b] - xy[a]) / length : 1;
    const alongY = length > 0 || isLine ? (xy[b + 1] - xy[a + 1]) / length : 0;
    const x = position.x - xy[a] + probe.share * this.dx;
    const y = position.y - xy[a + 1] + probe.share * this.dy;
    const along = x * alongX + y * alongY;
    const beyond = isLine ? 0 : along - clamp(along, 0, length);
    const aside = y * alongX - x * alongY;
    probe.distance = Math.sqrt(beyond * beyond + aside * aside);
    probe.x = (beyond * alongX - aside * alongY) / probe.distance;
    probe.y = (beyond * alongY + aside * alongX) / probe.distance;
  }
}

import { doubled } from '../arrays.js';
import { InputError, quoted, shown } from '../errors.js';
import { TAU } from '../math.js';
import { across, contact, next, prev, swing } from './mesh/corners.js';
import type { Mesh } from './mesh/mesh.js';
import { CONE_END, CONE_START, LIGHT, TARGET } from './mesh/points.js';

/** Limits what a light reaches. Angles are in radians, from +x towards +y. */
export interface View {
  /** How far the light reaches. Unlimited by default. */
  range?: number;
  /** The middle of the field of view. 0 by default. */
  direction?: number;
  /** The full width of the field of view, up to 2π, the default. */
  fov?: number;
}

/** Where a body can go in the mesh. */
interface BodyFilter {
  isOpen(corner: number): boolean;
  stopsBodies(corner: number): boolean;
}

const MIN_FOV = 1e-9;

const KNOWN_OPTIONS =
  /^(direction|fov|walls|algorithm|rays|resolution|mostTests|range|color|intensity|softness|torch)$/;
const MEANS_RANGE = /radius|dist|reach|^r$|range/i;

const wrongLimit = (name: string, bounds: string, value: unknown) =>
  new InputError(`${name} must be a number ${bounds}, not ${shown(value)}`);

/** Rejects misspelt options. A light (any object with `x`) may be passed as options, and may have any other fields. */
function rejectUnknownOptions(view: View): void {
  if ('x' in view) return;
  let [unknownName, isAnyKnown] = ['', false];
  for (const name in view) {
    if (KNOWN_OPTIONS.test(name)) isAnyKnown = true;
    else if (!MEANS_RANGE.test(unknownName)) unknownName = name;
  }
  if (MEANS_RANGE.test(unknownName) || (unknownName && !isAnyKnown)) {
    throw new InputError(`${quoted(unknownName)} is no option; use range, direction, fov or, for cells, walls`);
  }
}

/** A light placed in the mesh: where every query starts. One instance is reused, so that queries allocate nothing. */
export class Viewpoint {
  range = Infinity;
  direction = 0;
  fov = TAU;
  /**
   * The edges around the light in order of angle, as triples: the corner that faces the edge, and the points that
   * bound the view through it on the right and the left. With no field of view, those are the ends of the edge.
   */
  windows = new Int32Array(3 * 8);
  windowsLength = 0;
  /** Whether the light may be on the boundary of something solid, so that some windows are not open. */
  touchesSolid = false;
  /** Whether the latest polygon may overshoot the range. */
  needsClipping = false;

  /** Passes the angle to `aimAtAngle`, because V8 boxes a float argument to a function that it does not inline. */
  private angle = 0.5;
  /** A power of two that is longer than any line on the map. */
  private readonly farDistance: number;

  /** With a filter, lines end at the walls that stop bodies, and not at those that stop sight. */
  constructor(
    readonly mesh: Mesh,
    readonly filter?: BodyFilter,
  ) {
    this.farDistance = 2 ** Math.ceil(Math.log2(mesh.width + mesh.height));
  }

  get x(): number {
    return this.mesh.points.xy[2 * LIGHT];
  }

  get y(): number {
    return this.mesh.points.xy[2 * LIGHT + 1];
  }

  get isCone(): boolean {
    return this.fov < TAU - MIN_FOV;
  }

  isOpen(corner: number): boolean {
    return this.mesh.isOpen(corner) || this.filter?.isOpen(corner) === true;
  }

  /** Finds the windows around the LIGHT point. Returns false if it sees nothing: off the map, or inside a solid. */
  open(view?: View): boolean {
    this.limitTo(view);
    return this.range > 0 && this.fov >= MIN_FOV && this.openWindows(this.isCone);
  }

  /** Like `open`, but keeps the current range and cone. Sight lines need the full circle's windows, even in a cone. */
  openWindows(onlyInCone: boolean): boolean {
    if (!this.mesh.contains(LIGHT)) return false;
    const isInside = this.surround();
    if (onlyInCone) this.narrowToCone();
    return isInside ? this.isOpen(this.windows[0]) : this.checkSolids();
  }

  /** Sets the windows to the full circle. Returns whether the light is strictly inside a triangle. */
  surround(): boolean {
    this.windowsLength = 0;
    const found = this.mesh.locator.locate(LIGHT);
    this.touchesSolid = found < 0;
    if (found < 0) {
      this.surroundContact(contact(this.mesh, LIGHT, ~found));
      return false;
    }
    // Most queries start here, so the three windows are written out.
    const { windows } = this;
    const { pointAt } = this.mesh;
    windows[0] = found;
    windows[3] = next(found);
    windows[6] = prev(found);
    windows[1] = windows[8] = pointAt[next(found)];
    windows[2] = windows[4] = pointAt[prev(found)];
    windows[5] = windows[7] = pointAt[found];
    this.windowsLength = 9;
    return true;
  }

  /** Whether the edges of all windows are in range. Consecutive edges share an end, so each end is tested once. */
  areWindowsInRange(): boolean {
    const { windows, x, y, range } = this;
    const { pointAt, points } = this.mesh;
    for (let index = 0, corner = next(windows[0]); ; corner = prev(windows[index]), index += 3) {
      const at = 2 * pointAt[corner];
      if ((points.xy[at] - x) ** 2 + (points.xy[at + 1] - y) ** 2 > range * range) return false;
      if (index === this.windowsLength) return true;
    }
  }

  /** Puts a point far from the light, at an angle. Multiples of 45° come out exact, which sine and cosine do not. */
  aim(slot: number, angle: number): void {
    this.angle = angle;
    this.aimAtAngle(slot);
  }

  private aimAtAngle(slot: number): void {
    const cos = Math.cos(this.angle);
    const sin = Math.sin(this.angle);
    const resolution = 2 ** 44;
    const scale = resolution / Math.max(Math.abs(cos), Math.abs(sin));
    const unit = this.farDistance / resolution;
    this.mesh.points.place(slot, this.x + Math.round(cos * scale) * unit, this.y + Math.round(sin * scale) * unit);
  }

  /** Whether the direction lies within the field of view. */
  faces(dx: number, dy: number): boolean {
    return !this.isCone || (dx === 0 && dy === 0) || Math.abs(this.bearing(dx, dy)) <= this.fov / 2 + 1e-13;
  }

  /** The angle from the middle of the field of view. */
  private bearing(dx: number, dy: number): number {
    const cos = Math.cos(this.direction);
    const sin = Math.sin(this.direction);
    return Math.atan2(cos * dy - sin * dx, cos * dx + sin * dy);
  }

  /** Whether TARGET is on the cone's left (1) or right (-1) edge, by the same ray that bounds the polygon. */
  isTargetOnEdge(side: number): boolean {
    const { points } = this.mesh;
    const bearing = this.bearing(points.xy[2 * TARGET] - this.x, points.xy[2 * TARGET + 1] - this.y);
    if (this.fov / 2 - side * bearing > MIN_FOV / 4) return false;
    this.aim(CONE_END, this.direction + (side * this.fov) / 2);
    return side * points.orient(LIGHT, CONE_END, TARGET) >= 0;
  }

  /** Whether the TARGET point is within the range and the field of view. */
  coversTarget(): boolean {
    const { xy } = this.mesh.points;
    const isInRange = (xy[2 * TARGET] - this.x) ** 2 + (xy[2 * TARGET + 1] - this.y) ** 2 <= this.range * this.range;
    return isInRange && this.range > 0 && this.fov >= MIN_FOV && this.facesTarget();
  }

  facesTarget(): boolean {
    const { xy } = this.mesh.points;
    return this.faces(xy[2 * TARGET] - this.x, xy[2 * TARGET + 1] - this.y);
  }

  /** The index of the window that holds the ray to a point, or would if the ray leaned left (1) or right (-1). */
  windowTowards(point: number, lean: number): number {
    const { windows, windowsLength } = this;
    const { points } = this.mesh;
    for (let index = 0; index < windowsLength; index += 3) {
      const pastRight = points.orient(LIGHT, windows[index + 1], point) || lean;
      if (pastRight > 0 && (points.orient(LIGHT, windows[index + 2], point) || lean) < 0) return index;
    }
    return -1;
  }

  private addWindow(corner: number): void {
    const { pointAt } = this.mesh;
    this.addPartOfWindow(corner, pointAt[next(corner)], pointAt[prev(corner)]);
  }

  private addPartOfWindow(corner: number, right: number, left: number): void {
    if (this.windowsLength === this.windows.length) this.windows = doubled(this.windows);
    this.windows[this.windowsLength++] = corner;
    this.windows[this.windowsLength++] = right;
    this.windows[this.windowsLength++] = left;
  }

  /** A light on an edge or a vertex is in every triangle that meets there, so on a wall it shines to both sides. */
  private surroundContact(touched: number): void {
    if (touched >= 0) {
      const far = across(this.mesh, touched);
      this.addWindow(next(touched));
      this.addWindow(prev(touched));
      this.addWindow(next(far));
      this.addWindow(prev(far));
      return;
    }
    let corner = ~touched;
    do this.addWindow(corner);
    while ((corner = swing(this.mesh, corner)) !== ~touched);
  }

  /** Writes the windows of the cone after those of the full circle, and then moves them to the front. */
  private narrowToCone(): void {
    const { points } = this.mesh;
    this.aim(CONE_START, this.direction - this.fov / 2);
    this.aim(CONE_END, this.direction + this.fov / 2);
    const circle = this.windowsLength;
    for (let index = this.windowTowards(CONE_START, 1), right = CONE_START; ; index = (index + 3) % circle) {
      const left = this.windows[index + 2];
      const isLast = points.orient(LIGHT, right, CONE_END) > 0 && points.orient(LIGHT, left, CONE_END) <= 0;
      this.addPartOfWindow(this.windows[index], right, isLast ? CONE_END : left);
      if (isLast) break;
      right = left;
    }
    this.windows.copyWithin(0, circle, this.windowsLength);
    this.windowsLength -= circle;
  }

  /** Returns whether any window is open. */
  private checkSolids(): boolean {
    let open = 0;
    for (let index = 0; index < this.windowsLength; index += 3) open += this.isOpen(this.windows[index]) ? 3 : 0;
    this.touchesSolid = open < this.windowsLength;
    return open > 0;
  }

  limitTo(view: View | undefined): void {
    this.range = Infinity;
    this.direction = 0;
    this.fov = TAU;
    if (view !== undefined && view !== null) this.readLimits(view);
  }

  private readLimits(view: View): void {
    if (typeof view !== 'object') throw new InputError('options must be an object, such as { range: 8 }');
    if (view.range === undefined) rejectUnknownOptions(view);
    const { range = Infinity, direction = 0, fov = TAU } = view;
    if (typeof range !== 'number' || !(range >= 0)) throw wrongLimit('range', 'from 0 up', range);
    if (!Number.isFinite(direction)) throw wrongLimit('direction', 'of radians', direction);
    if (typeof fov !== 'number' || !(fov >= 0 && fov < TAU + 0.01)) {
      throw wrongLimit('fov', 'of radians from 0 to 2π', fov);
    }
    this.range = range;
    this.direction = direction;
    this.fov = fov;
  }
}

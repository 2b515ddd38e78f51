import { TAU } from '../../math.js';
import type { World } from '../../visibility/index.js';
import type { TurningPoints } from '../point/turning-points.js';
import type { Clearance } from './clearance.js';

/** Lines that touch an arc at this angle apart are 0.57% longer than it. */
export const SMOOTH_STEP = Math.PI / 12;
/** In radians, for rounding. */
const LEEWAY = 1e-7;

/**
 * The arc on which a disc's centre goes round a turning point. A place on it is an angle, from 0 where the disc touches
 * the wall on the right to `span` where it touches the one on the left.
 */
export class Rim {
  readonly x: number;
  readonly y: number;
  readonly span: number;
  private readonly firstAngle: number;
  /** Unit vectors along the two walls. */
  private readonly rightX: number;
  private readonly rightY: number;
  private readonly leftX: number;
  private readonly leftY: number;
  private isWhollyClear: boolean | undefined;

  constructor(
    readonly point: number,
    private readonly radius: number,
    turningPoints: TurningPoints,
    private readonly clearance: Clearance,
  ) {
    const { xy } = clearance.mesh.points;
    this.x = xy[2 * point];
    this.y = xy[2 * point + 1];
    const angleTo = (end: number) => Math.atan2(xy[2 * end + 1] - this.y, xy[2 * end] - this.x);
    const right = angleTo(turningPoints.rightEnd(point));
    const left = angleTo(turningPoints.leftEnd(point));
    [this.rightX, this.rightY, this.leftX, this.leftY] = [
      Math.cos(right),
      Math.sin(right),
      Math.cos(left),
      Math.sin(left),
    ];
    this.firstAngle = right + Math.PI / 2;
    this.span = left - right + (left > right ? -Math.PI : Math.PI);
  }

  /** Whether a line with this unit heading has both walls on its left (1), or on its right (-1). */
  isTangent(side: number, x: number, y: number): boolean {
    return side * (x * this.rightY - y * this.rightX) >= -LEEWAY && side * (x * this.leftY - y * this.leftX) >= -LEEWAY;
  }

  /** The place that lies at an angle from the turning point, or NaN if the arc does not reach there. */
  placeAt(angle: number): number {
    const turns = (angle - this.firstAngle + LEEWAY) / TAU;
    const place = (turns - Math.floor(turns)) * TAU - LEEWAY;
    return place <= this.span + LEEWAY ? place : NaN;
  }

  /** Whether a way round to the left (1) or the right (-1) comes to the second place after the first. */
  static follows(side: number, from: number, to: number): boolean {
    return side * (to - from) >= -LEEWAY;
  }

  xAt(place: number, scale = 1): number {
    return this.x + scale * this.radius * Math.cos(this.firstAngle + place);
  }

  yAt(place: number, scale = 1): number {
    return this.y + scale * this.radius * Math.sin(this.firstAngle + place);
  }

  isClear(from: number, to: number): boolean {
    this.isWhollyClear ??= this.trace(0, this.span, Math.PI / 2, []);
    return this.isWhollyClear || this.trace(from, to, Math.PI / 2, []);
  }

  /**
   * Adds the corners of lines that lead round the outside of the arc, each turning by `step` at most, and by less where
   * another wall is close. Returns false if one is too close.
   */
  trace(from: number, to: number, step: number, path: number[]): boolean {
    const { clearance, radius } = this;
    const [middle, angle] = [(from + to) / 2, Math.abs(to - from)];
    if (angle <= step + LEEWAY) {
      const scale = 1 / Math.cos(angle / 2);
      const [x, y] = [this.xAt(middle, scale), this.yAt(middle, scale)];
      if (
        clearance.fits(radius, this.xAt(from), this.yAt(from), x, y) &&
        clearance.fits(radius, x, y, this.xAt(to), this.yAt(to))
      ) {
        path.push(x, y);
        return true;
      }
      if (angle < LEEWAY || !clearance.fits(radius, this.xAt(middle), this.yAt(middle))) return false;
    }
    return this.trace(from, middle, step, path) && this.trace(middle, to, step, path);
  }
}

/** The rims of a world's turning points, which are kept until it is edited or another radius is asked for. */
export class Rims {
  private readonly known = new Map<number, Rim>();
  private revision = -1;
  private radius = 0;

  constructor(
    private readonly world: World,
    private readonly turningPoints: TurningPoints,
    private readonly clearance: Clearance,
  ) {}

  /** Undefined for a point that is no turning point. */
  at(point: number, radius: number): Rim | undefined {
    const { known, turningPoints } = this;
    if (!turningPoints.has(point)) return undefined;
    if (this.revision !== this.world.revision || this.radius !== radius) {
      [this.revision, this.radius] = [this.world.revision, radius];
      known.clear();
    }
    let rim = known.get(point);
    if (!rim) known.set(point, (rim = new Rim(point, radius, turningPoints, this.clearance)));
    return rim;
  }
}

import type { Point } from '../../geometry/index.js';
import { vectorBetween, type TurningPoints } from '../point/turning-points.js';
import type { Clearance } from './clearance.js';

/** Lines that touch an arc at this angle apart are 0.57% longer than it. */
export const SMOOTH_STEP = Math.PI / 12;
/** In radians, for rounding. */
const LEEWAY = 1e-7;

/** One end of a straight line: a point, or a rim that the line has on its left (1) or its right (-1). */
export interface End {
  centre: Point;
  rim?: Rim;
  side: number;
}

/**
 * The arc on which a disc's centre goes round a turning point. A place on it is an angle, from 0 where the disc touches
 * the wall on the right to `span` where it touches the one on the left.
 */
export class Rim {
  readonly x: number;
  readonly y: number;
  readonly span: number;
  readonly ends: End[] = [-1, 1].map((side) => ({ centre: this, rim: this, side }));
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
    const angleTo = (end: number) => {
      const [dx, dy] = vectorBetween(clearance.mesh, point, end);
      return Math.atan2(dy, dx);
    };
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

  /** Where such a line touches it. */
  placeOf(side: number, x: number, y: number): number {
    const { rightX, rightY } = this;
    return Math.atan2(Math.abs(x * rightY - y * rightX), -side * (x * rightX + y * rightY));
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

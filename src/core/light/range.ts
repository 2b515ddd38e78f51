import { TAU } from '../math.js';
import { removeSpikes } from './spikes.js';
import type { Viewpoint } from './viewpoint.js';

/** Arcs become chords of at most one degree, which lose under 0.006% of their area. */
const ARC_STEP = TAU / 360;

/** Cuts a polygon around a light to the circle of the light's range. */
export class RangeClipper {
  private out: Float64Array = new Float64Array(0);
  private written = 0;
  /** Where the outline last left the circle, from the light, and the angle that it has turned through since. */
  private exitX = 0;
  private exitY = 0;
  private sweep = 0;
  /** The angle turned before the outline first touched the circle. It belongs to the last arc. */
  private firstSweep = 0;

  constructor(private readonly view: Viewpoint) {}

  /** Like an algorithm, returns how many numbers the result takes. */
  clip(polygon: Float64Array, length: number, out: Float64Array): number {
    this.out = out;
    this.written = this.sweep = this.firstSweep = this.exitY = 0;
    this.exitX = this.view.range;
    for (let at = 0; at < length; at += 2) this.clipEdge(polygon, at, at + 2 === length ? 0 : at + 2);
    if (this.written === 0) this.writeFromLight(this.exitX, this.exitY);
    this.sweep += this.firstSweep;
    this.writeArc();
    return this.written > out.length ? this.written : removeSpikes(out, this.written);
  }

  private clipEdge(polygon: Float64Array, from: number, to: number): void {
    const { x, y, range } = this.view;
    const ax = polygon[from] - x;
    const ay = polygon[from + 1] - y;
    const bx = polygon[to] - x;
    const by = polygon[to + 1] - y;
    const startsInside = ax * ax + ay * ay <= range * range;
    const endsInside = bx * bx + by * by <= range * range;
    if (startsInside) {
      this.out[this.written++] = polygon[from];
      this.out[this.written++] = polygon[from + 1];
      if (endsInside) return;
    }

    // The edge's line is inside the circle for `half` on both sides of `nearest`, in shares of the edge.
    const dx = bx - ax;
    const dy = by - ay;
    const squared = dx * dx + dy * dy;
    const cross = ax * dy - ay * dx;
    const nearest = -(ax * dx + ay * dy) / squared;
    const half = Math.sqrt(Math.max(0, range * range * squared - cross * cross)) / squared;
    if (!startsInside) {
      if (!endsInside && !(half > 0 && nearest > 0 && nearest < 1)) return this.turn(ax, ay, bx, by);
      const entryX = ax + (nearest - half) * dx;
      const entryY = ay + (nearest - half) * dy;
      this.turn(ax, ay, entryX, entryY);
      if (this.written > 0) this.writeArc();
      else this.firstSweep = this.sweep;
      this.sweep = 0;
      this.writeFromLight(entryX, entryY);
      if (endsInside) return;
    }
    this.exitX = ax + (nearest + half) * dx;
    this.exitY = ay + (nearest + half) * dy;
    this.writeFromLight(this.exitX, this.exitY);
    this.turn(this.exitX, this.exitY, bx, by);
  }

  private turn(ax: number, ay: number, bx: number, by: number): void {
    this.sweep += Math.atan2(ax * by - ay * bx, ax * bx + ay * by);
  }

  /** Writes the vertices between the last exit and the point `sweep` further round. */
  private writeArc(): void {
    const chords = Math.ceil(this.sweep / ARC_STEP - 1e-6);
    const cos = Math.cos(this.sweep / chords);
    const sin = Math.sin(this.sweep / chords);
    for (let chord = 1, dx = this.exitX, dy = this.exitY; chord < chords; chord++) {
      const turnedX = dx * cos - dy * sin;
      dy = dx * sin + dy * cos;
      dx = turnedX;
      this.writeFromLight(dx, dy);
    }
  }

  private writeFromLight(dx: number, dy: number): void {
    this.out[this.written++] = this.view.x + dx;
    this.out[this.written++] = this.view.y + dy;
  }
}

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
    if (this.written === 0) this.writeExit();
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
      const enters = endsInside || (half > 0 && nearest > 0 && nearest < 1);
      const outside = enters ? nearest - half : 1;
      const entryX = ax + outside * dx;
      const entryY = ay + outside * dy;
      this.sweep += Math.atan2(outside * cross, ax * entryX + ay * entryY);
      if (!enters) return;
      if (this.written > 0) this.writeArc();
      else this.firstSweep = this.sweep;
      this.sweep = 0;
      this.out[this.written++] = x + entryX;
      this.out[this.written++] = y + entryY;
      if (endsInside) return;
    }
    this.exitX = ax + (nearest + half) * dx;
    this.exitY = ay + (nearest + half) * dy;
    this.writeExit();
    this.sweep = Math.atan2((1 - nearest - half) * cross, this.exitX * bx + this.exitY * by);
  }

  /** Writes the vertices between the last exit and the point `sweep` further round. */
  private writeArc(): void {
    const chords = Math.ceil(this.sweep / ARC_STEP - 1e-6);
    const cos = Math.cos(this.sweep / chords);
    const sin = Math.sin(this.sweep / chords);
    const { out } = this;
    const { x, y } = this.view;
    let { exitX, exitY, written } = this;
    for (let chord = 1; chord < chords; chord++) {
      const turnedX = exitX * cos - exitY * sin;
      exitY = exitX * sin + exitY * cos;
      exitX = turnedX;
      out[written++] = x + exitX;
      out[written++] = y + exitY;
    }
    this.written = written;
  }

  private writeExit(): void {
    this.out[this.written++] = this.view.x + this.exitX;
    this.out[this.written++] = this.view.y + this.exitY;
  }
}

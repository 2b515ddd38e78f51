/**
 * Clips a star-shaped polygon to a circle around its centre, replacing the parts outside with arcs. A spike is a sliver
 * of no width in the outline. In the hot loops, `at | 1` is the y index of the vertex at the even index `at`, and `| 0`
 * spares V8 an overflow check.
 */
import { TAU } from '../math.js';
import { firstSpikeCandidate, removeSpikes } from './spikes.js';
import type { Viewpoint } from './viewpoint.js';

/** Arcs become chords of at most one degree, which lose under 0.006% of their area. */
const ARC_STEP = TAU / 360;

/** Cuts a polygon around a light to the circle of the light's range. */
export class RangeClipper {
  private out: Float64Array = new Float64Array(0);
  private written = 0;
  /** The length of the output prefix known to have no spikes. Spikes can only arise where arcs and copied runs join. */
  private spikeFree = 0;
  /** Where the outline last left the circle, relative to the light. */
  private exitX = 0;
  private exitY = 0;
  /** Whether the outline has since gone over 90° from there. This tells an arc of nearly 2π from one of nearly 0. */
  private wentBehind = false;
  /** Where an outline that begins out of range first enters the circle. */
  private firstX = 0;
  private firstY = 0;
  /** The current point relative to the light, and the angle of its arc. Fields, since V8 boxes float arguments. */
  private x = NaN;
  private y = NaN;
  private sweep = NaN;

  constructor(private readonly view: Viewpoint) {}

  /** Returns the length of the result, even if `out` is too short, so that the caller can grow it and retry. */
  clip(polygon: Float64Array, length: number, out: Float64Array): number {
    const { x, y, range } = this.view;
    this.out = out;
    this.written = this.spikeFree = 0;
    let first = 0;
    let ax = polygon[0] - x;
    let ay = polygon[1] - y;
    const outlineStartsInside = ax * ax + ay * ay <= range * range;
    for (let at = 0, startsInside = outlineStartsInside; at < length; at = (at + 2) | 0) {
      if (startsInside) {
        at = this.copyInRange(polygon, at, length);
        ax = polygon[at] - x;
        ay = polygon[at | 1] - y;
      }
      const to = at + 2 === length ? 0 : (at + 2) | 0;
      const bx = polygon[to] - x;
      const by = polygon[to | 1] - y;
      const endsInside = bx * bx + by * by <= range * range;
      if (this.written === 0) first = at;
      if (!startsInside || !endsInside) {
        const dx = bx - ax;
        const dy = by - ay;
        const squared = dx * dx + dy * dy;
        const cross = ax * dy - ay * dx;
        const along = -(ax * dx + ay * dy);
        const discriminant = range * range * squared - cross * cross;
        // An edge with both ends outside may still cut through the circle.
        if (startsInside || endsInside || Math.min(along, squared - along, discriminant) > 0) {
          // The edge's line is inside the circle for `half` on both sides of `nearest`, as fractions of the edge.
          const nearest = along / squared;
          const half = Math.sqrt(Math.max(0, discriminant)) / squared;
          if (!startsInside) {
            this.x = ax + (nearest - half) * dx;
            this.y = ay + (nearest - half) * dy;
            this.enter();
          }
          if (!endsInside) {
            this.exitX = ax + (nearest + half) * dx;
            this.exitY = ay + (nearest + half) * dy;
            this.leave();
          }
        }
        this.x = bx;
        this.y = by;
        this.noteOutside();
      }
      ax = bx;
      ay = by;
      startsInside = endsInside;
    }
    if (this.written === 0) {
      this.exitX = range;
      this.exitY = 0;
      this.leave();
      this.sweep = TAU;
      this.writeArc();
    } else if (!outlineStartsInside) {
      // The edges before the first in range belong to the last arc.
      for (let at = 2; at <= first; at += 2) {
        this.x = polygon[at] - x;
        this.y = polygon[at + 1] - y;
        this.noteOutside();
      }
      this.x = this.firstX;
      this.y = this.firstY;
      this.writeArcToPoint();
    }
    return this.written > out.length ? this.written : removeSpikes(out, this.written, this.spikeFree);
  }

  /** Copies the run of in-range vertices that starts at `at`. Returns the index of the last one. */
  private copyInRange(polygon: Float64Array, at: number, length: number): number {
    const { out } = this;
    const { x, y, range } = this.view;
    const rangeSquared = range * range;
    let { written } = this;
    let vertexX = polygon[at];
    let vertexY = polygon[at | 1];
    do {
      out[written] = vertexX;
      out[written | 1] = vertexY;
      written = (written + 2) | 0;
      if ((at = (at + 2) | 0) === length) break;
      vertexX = polygon[at];
      vertexY = polygon[at | 1];
    } while ((vertexX - x) * (vertexX - x) + (vertexY - y) * (vertexY - y) <= rangeSquared);
    this.commitRun(written);
    return at - 2;
  }

  /** Accepts the output up to `end`. The new run has no spikes of its own, so only its join is checked. */
  private commitRun(end: number): void {
    const joinEnd = this.written + 4;
    this.written = end;
    if (joinEnd < end && end <= this.out.length) {
      const candidate = firstSpikeCandidate(this.out, this.spikeFree, joinEnd);
      this.spikeFree = candidate < joinEnd ? candidate : end;
    }
  }

  private enter(): void {
    const { x, y } = this;
    if (this.written > 0) this.writeArcToPoint();
    else {
      this.firstX = x;
      this.firstY = y;
    }
    this.out[this.written++] = this.view.x + x;
    this.out[this.written++] = this.view.y + y;
  }

  private leave(): void {
    const { exitX: x, exitY: y } = this;
    this.wentBehind = false;
    this.out[this.written++] = this.view.x + x;
    this.out[this.written++] = this.view.y + y;
  }

  /** Notes a vertex that is out of range. */
  private noteOutside(): void {
    if (this.exitX * this.x + this.exitY * this.y < 0) this.wentBehind = true;
  }

  /** Writes the arc that the outline has turned through from the last exit to here. */
  private writeArcToPoint(): void {
    const { x, y, exitX, exitY } = this;
    const angle = Math.atan2(exitX * y - exitY * x, exitX * x + exitY * y);
    // Rounding can put the angle on the wrong side of 0. One radian is a generous margin for that.
    this.sweep = angle < (this.wentBehind ? 1 : -1) ? angle + TAU : angle;
    this.writeArc();
  }

  /** Writes the vertices between the last exit and the point `sweep` further round. */
  private writeArc(): void {
    const { sweep } = this;
    const chords = Math.ceil(sweep / ARC_STEP - 1e-6);
    if (chords <= 1) return;
    // Up to one degree, these Taylor series are accurate to the last bit, and faster than `Math.cos` and `Math.sin`.
    const step = sweep / chords;
    const squared = step * step;
    const cos = 1 - squared * (1 / 2 - squared * (1 / 24 - squared * (1 / 720)));
    const sin = step * (1 - squared * (1 / 6 - squared * (1 / 120 - squared * (1 / 5040))));
    const { out } = this;
    const { x, y } = this.view;
    let { exitX, exitY, written } = this;
    for (let chord = 1; chord < chords; chord++) {
      const turnedX = exitX * cos - exitY * sin;
      exitY = exitX * sin + exitY * cos;
      exitX = turnedX;
      out[written] = x + exitX;
      out[written | 1] = y + exitY;
      written = (written + 2) | 0;
    }
    this.commitRun(written);
  }
}

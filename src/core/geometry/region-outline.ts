/**
 * Converts a region to polygons: splits it into y-monotone strips, then simplifies each side greedily by narrowing a
 * cone of allowed slopes.
 */
import type { Region } from './region.js';

/** How far an outline may cut inside a region's stepped edge, in squares. */
const TOLERANCE = 2;

/** One span in each of some consecutive rows. */
interface Strip {
  top: number;
  lefts: number[];
  rights: number[];
}

/** Polygons without holes that lie within a region, and together cover it but for a sliver. */
export function outlinesOf({ grain, rows, spans: allSpans }: Region): number[][] {
  const strips: Strip[] = [];
  let open: Strip[] = [];
  for (const [index, row] of rows.entries()) {
    const spans = allSpans[index];
    const above = rows[index - 1] === row - 1 ? open : [];
    const overlaps = (strip: Strip, at: number) =>
      strip.lefts.at(-1)! < spans[at + 1] && strip.rights.at(-1)! > spans[at];
    open = [];
    for (let at = 0; at < spans.length; at += 2) {
      const touching = above.filter((strip) => overlaps(strip, at));
      // A strip ends where it forks or joins another.
      const continues = touching.length === 1 && !overlaps(touching[0], at - 2) && !overlaps(touching[0], at + 2);
      const strip = continues ? touching[0] : strips[strips.push({ top: row, lefts: [], rights: [] }) - 1];
      strip.lefts.push(spans[at]);
      strip.rights.push(spans[at + 1]);
      open.push(strip);
    }
  }
  return strips.map(({ top, lefts, rights }) => {
    // Between two rows, a side passes through the inner of their two ends.
    const inner = (ends: number[]) =>
      [...ends, ends.at(-1)!].map((end, at) => Math.max(end, ends[Math.max(0, at - 1)]));
    const [left, right] = [inner(lefts), inner(rights.map((end) => -end))];
    const slack = left.map((end, at) => Math.min(TOLERANCE, (-right[at] - end) / 2));
    return [
      ...cornersOf(right, slack).flatMap((at) => [-right[at] * grain, (top + at) * grain]),
      ...cornersOf(left, slack)
        .reverse()
        .flatMap((at) => [left[at] * grain, (top + at) * grain]),
    ];
  });
}

/** Picks a few indexes whose polyline stays at or above every value, and exceeds none by more than its `slack`. */
function cornersOf(values: number[], slack: number[]): number[] {
  const corners = [0];
  for (let from = 0; from < values.length - 1; corners.push(from)) {
    let [minSlope, maxSlope, furthest] = [-Infinity, Infinity, from + 1];
    for (let to = from + 1; to < values.length && minSlope <= maxSlope; to++) {
      const slope = (values[to] - values[from]) / (to - from);
      if (slope >= minSlope && slope <= maxSlope) furthest = to;
      minSlope = Math.max(minSlope, slope);
      maxSlope = Math.min(maxSlope, slope + slack[to] / (to - from));
    }
    from = furthest;
  }
  return corners;
}

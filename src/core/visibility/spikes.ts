/** A relative tolerance of a few units in the last place of a double. */
const ROUNDING = 2 ** -49;

/**
 * Drops repeated vertices, and spikes that are no wider than the rounding of their coordinates. They come from walls
 * that meet in decimal but miss by 1e-17 in binary. Works in place and returns the new length. The first
 * `clean` numbers are known to hold none.
 */
export function removeSpikes(polygon: Float64Array, length: number, clean = 0): number {
  let end = firstSpikeCandidate(polygon, clean, length);
  for (let at = end; at < length; at += 2) {
    while (end >= 4 && isSpike(polygon, end - 4, end - 2, at)) end -= 2;
    polygon[end++] = polygon[at];
    polygon[end++] = polygon[at + 1];
  }
  let start = 0;
  while (end - start > 6) {
    if (isSpike(polygon, end - 4, end - 2, start)) end -= 2;
    else if (isSpike(polygon, end - 2, start, start + 2)) start += 2;
    else break;
  }
  if (start > 0) polygon.copyWithin(0, start, end);
  return end - start;
}

/** A fast scan for the first vertex after the `clean` prefix that may end a spike. Returns `length` if none does. */
export function firstSpikeCandidate(polygon: Float64Array, clean: number, length: number): number {
  const start = Math.max(0, clean - 4);
  let x = polygon[start];
  let y = polygon[start + 1];
  for (let at = start + 2, lastX = 0, lastY = 0; at < length; at = (at + 2) | 0) {
    const onX = polygon[at] - x;
    const onY = polygon[(at + 1) | 0] - y;
    const scale = Math.abs(x) + Math.abs(y) + Math.abs(lastX) + Math.abs(lastY) + Math.abs(onX) + Math.abs(onY);
    const epsilon = 2 * ROUNDING * scale * scale;
    if (lastX * onX + lastY * onY <= epsilon && at > start + 2 && Math.abs(lastX * onY - lastY * onX) <= epsilon) {
      return at;
    }
    lastX = onX;
    lastY = onY;
    x = polygon[at];
    y = polygon[(at + 1) | 0];
  }
  return length;
}

/** Whether `tip` repeats a neighbouring vertex, or the outline doubles back on itself there. */
function isSpike(polygon: Float64Array, before: number, tip: number, after: number): boolean {
  const x = polygon[tip];
  const y = polygon[tip + 1];
  const backX = polygon[before] - x;
  const backY = polygon[before + 1] - y;
  const onX = polygon[after] - x;
  const onY = polygon[after + 1] - y;
  const back = Math.abs(backX) + Math.abs(backY);
  const on = Math.abs(onX) + Math.abs(onY);
  const tolerance = ROUNDING * (Math.abs(x) + Math.abs(y) + back + on);
  if (Math.abs(backX * onY - backY * onX) > tolerance * (back + on)) return false;
  return backX * onX + backY * onY > 0 || Math.min(back, on) <= tolerance;
}

import { InputError, inRange } from '../errors.js';
import { boundsOf, boundsOfRegion, type Point, type Size } from '../geometry/index.js';
import type { Illumination } from './illumination.js';

/** A rectangle of a map, in its units. */
export interface Area extends Point, Size {}

/**
 * A rectangle around the viewers and all that they have seen, with a margin of at least `unit` and its sides on
 * multiples of `unit`. It may extend past the map, since clamping it would reveal an edge that nobody has seen.
 */
export function knownBoundsOf(level: Illumination, unit?: number): Area {
  const fog = level?.fog;
  if (!fog) throw new InputError('knownBoundsOf takes what illuminate() gives, of a Lighting with viewers');
  const corners = [...fog.explored.regions.flatMap(boundsOfRegion), ...fog.viewers.flatMap(({ x, y }) => [x, y])];
  const [left, top, right, bottom] = boundsOf(corners.length > 0 ? corners : [0, 0]);
  const extent = Math.max(right - left, bottom - top) || 16;
  const step = inRange('unit', unit ?? 2 ** Math.floor(Math.log2(extent / 16)), Number.MIN_VALUE, Number.MAX_VALUE);
  const [x, y] = [left, top].map((side) => (Math.floor(side / step) - 1) * step);
  const [endX, endY] = [right, bottom].map((side) => (Math.ceil(side / step) + 1) * step);
  return { x, y, width: endX - x, height: endY - y };
}

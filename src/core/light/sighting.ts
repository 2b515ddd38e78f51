import {
  addRegion,
  areSegmentsNear,
  boundsOf,
  hitParameter,
  segmentMeetsBox,
  type Point,
  type Region,
  type Size,
} from '../geometry/index.js';
import { mix } from '../math.js';
import { kindOfCell, linesOf, noLines, type Lines, type View, type Visibility } from '../visibility/index.js';

/** What a viewer saw at one moment, as plain data. Nothing in it depends on any part of the map that was out of sight. */
export interface Sighting extends Lines {
  /** The area that the viewer saw whether lit or not. The sighting's lines are those seen within this polygon. */
  polygon: number[];
  /** What lights also revealed to a viewer with `darkvision`. */
  lit?: LitView[];
}

/** What one light reveals to a viewer: the floor, walls and doors that are both lit and in line of sight. */
export interface LitView extends Lines {
  floor: Region;
}

type EdgeKind = 'walls' | 'doors' | undefined;

export const linesInSight = (sightings: Sighting[]): Lines[] =>
  sightings.flatMap((near) => [near, ...(near.lit ?? [])]);

/** The lit floor that these viewers see, merged into one region per `grain` so that no seams show. */
export function litFloorInSight(sightings: Sighting[]): Region[] {
  const regions: Region[] = [];
  for (const { floor } of sightings.flatMap(({ lit = [] }) => lit)) addRegion(regions, floor);
  return regions;
}

/** Sightings are rounded to multiples of this, since a vertex's last bits depend on the unseen ends of its wall. */
export const precisionOf = ({ width, height }: Size): number => 2 ** (Math.ceil(Math.log2(width + height)) - 36);
export const roundTo = (precision: number, value: number): number => Math.round(value / precision) * precision + 0;

/** Copies a sighting's lit floors, whose arrays the next `lookFrom` would overwrite. */
export function copyOfSighting<Seen extends Sighting>(sighting: Seen): Seen {
  const lit = sighting.lit?.map(({ floor: { grain, rows, spans }, ...lines }) => ({
    ...lines,
    floor: { grain, rows: rows.slice(), spans: spans.map((list) => list.slice()) },
  }));
  return lit ? { ...sighting, lit } : sighting;
}

/** Scratch space: the vertices of the current polygon, and the kind of the edge that leaves each. */
let ring = new Float64Array(0);
const kinds: EdgeKind[] = [];

export function sightingOf(visibility: Visibility, viewer: Point, view: View): Sighting {
  const length = visibility.trace({
    x: viewer.x,
    y: viewer.y,
    range: view.range,
    direction: view.direction,
    fov: view.fov,
  });
  const polygon = visibility.latestPolygon.subarray(0, length);
  const precision = Math.min(precisionOf(visibility), 2 ** Math.ceil(Math.log2(view.range || Infinity) - 24));
  if (ring.length < length) ring = new Float64Array(2 * length);

  // Drop collinear vertices, which would reveal a hidden wall or a secret door.
  let count = 0;
  let first = 0;
  let before = length > 0 ? edgeKindOf(visibility, viewer, view, polygon, length - 2) : undefined;
  for (let at = 0; at < length; at += 2) {
    const kind = edgeKindOf(visibility, viewer, view, polygon, at);
    if (kind !== before || turnsAt(polygon, length, at, precision)) {
      ring[count] = roundTo(precision, polygon[at]);
      ring[count + 1] = roundTo(precision, polygon[at + 1]);
      kinds[count >> 1] = kind;
      if ((ring[count] - ring[first] || ring[count + 1] - ring[first + 1]) < 0) first = count;
      count += 2;
    }
    before = kind;
  }

  const sighting: Sighting = { ...noLines(), polygon: new Array<number>(count).fill(0.5) };
  const straightness = 4 * precision;
  let kept = 0;
  for (let step = 0; step < count; step += 2) {
    const at = (first + step) % count;
    const to = (at + 2) % count;
    const kind = kinds[at >> 1];
    if (kind) sighting[kind].push(ring[at], ring[at + 1], ring[to], ring[to + 1]);
    if (!turnsAt(ring, count, at, straightness)) continue;
    sighting.polygon[kept++] = ring[at];
    sighting.polygon[kept++] = ring[at + 1];
  }
  sighting.polygon.length = kept;
  const clear = linesOf(visibility, boundsOf(polygon), true);
  const sees = (x: number, y: number) => visibility.canSee(viewer.x, viewer.y, x, y, view);
  sighting.openDoors = partsInSight(clear.openDoors, sighting.polygon, sees, precision);
  sighting.seeThrough = partsInSight(clear.seeThrough, sighting.polygon, sees, precision);
  return sighting;
}

function turnsAt(points: Float64Array, length: number, at: number, precision: number): boolean {
  const before = (at || length) - 2;
  const after = at + 2 === length ? 0 : at + 2;
  const dx = points[after] - points[before];
  const dy = points[after + 1] - points[before + 1];
  const cross = dx * (points[at + 1] - points[before + 1]) - dy * (points[at] - points[before]);
  return Math.abs(cross) > precision * (Math.abs(dx) + Math.abs(dy));
}

/** An edge of a polygon lies on a wall, on a door, or on nothing: along a ray, at the range or at the map's side. */
function edgeKindOf(visibility: Visibility, viewer: Point, view: View, polygon: Float64Array, from: number): EdgeKind {
  const to = from + 2 === polygon.length ? 0 : from + 2;
  const dx = (polygon[from] + polygon[to]) / 2 - viewer.x;
  const dy = (polygon[from + 1] + polygon[to + 1]) / 2 - viewer.y;
  const alongX = polygon[to] - polygon[from];
  const alongY = polygon[to + 1] - polygon[from + 1];
  const distance = Math.sqrt(dx * dx + dy * dy);
  const isRay = Math.abs(dx * alongY - dy * alongX) <= 1e-9 * distance * Math.sqrt(alongX * alongX + alongY * alongY);
  // Chords of the range's arc are not walls. There are hundreds of them, so avoid casting a ray at each.
  const isChord = view.range !== undefined && distance > (1 - 1e-4) * view.range;
  if (isRay || isChord) return undefined;
  // Most walls are the sides of cells, which need no ray.
  const column = Math.floor((polygon[from] + polygon[to] + Math.sign(alongY)) / 2);
  const row = Math.floor((polygon[from + 1] + polygon[to + 1] - Math.sign(alongX)) / 2);
  const isOnGrid = alongX === 0 ? polygon[from] % 1 === 0 : alongY === 0 && polygon[from + 1] % 1 === 0;
  if (isOnGrid && visibility.cells.has(column, row)) return kindOfCell(visibility, column, row);
  const hit = visibility.castRay(viewer.x, viewer.y, Math.atan2(dy, dx));
  if (!hit || Math.abs(hit.distance - distance) > 1e-6 * distance) return undefined;
  if (hit.door !== undefined) return visibility.doors[hit.door].secret ? 'walls' : 'doors';
  return (hit.cell ?? hit.segment) === undefined ? undefined : 'walls';
}

/** Splits each line at the polygon's edges, and returns the visible parts, rounded to `precision`. */
export function partsInSight(
  ends: number[],
  polygon: ArrayLike<number>,
  sees: (x: number, y: number) => boolean,
  precision: number,
): number[] {
  const parts: number[] = [];
  if (ends.length === 0) return parts;
  const [left, top, right, bottom] = boundsOf(polygon);
  const reach = 16 * precision;
  for (let at = 0; at < ends.length; at += 4) {
    if (!segmentMeetsBox(ends, at, left - precision, top - precision, right + precision, bottom + precision)) continue;
    const count = findCuts(ends, at, polygon, reach);
    for (let stop = 1, isOpen = false; stop < count; stop++) {
      const middle = (cuts[stop - 1] + cuts[stop]) / 2;
      const isSeen = sees(mix(ends[at], ends[at + 2], middle), mix(ends[at + 1], ends[at + 3], middle));
      if (isSeen && isOpen) parts.length -= 2;
      for (let end = isOpen ? stop : stop - 1; isSeen && end <= stop; end++) {
        parts.push(
          roundTo(precision, mix(ends[at], ends[at + 2], cuts[end])),
          roundTo(precision, mix(ends[at + 1], ends[at + 3], cuts[end])),
        );
      }
      isOpen = isSeen;
    }
  }
  return parts;
}

/** Scratch space: sorted cut positions as fractions of the current line, and that line's endpoints. */
const cuts = [0, 0.5];
const [start, end] = [0, 1].map(() => ({ x: NaN, y: NaN }));

/** Fills `cuts` with 0, 1 and each position where a polygon edge is within `reach` of the line. Returns the count. */
function findCuts(ends: number[], at: number, polygon: ArrayLike<number>, reach: number): number {
  const ax = (start.x = ends[at]);
  const ay = (start.y = ends[at + 1]);
  const bx = (end.x = ends[at + 2]);
  const by = (end.y = ends[at + 3]);
  const margin = reach * (Math.abs(bx - ax) + Math.abs(by - ay));
  let count = 2;
  cuts[0] = 0;
  cuts[1] = 1;
  for (let from = polygon.length - 2, to = 0; to < polygon.length; from = to, to += 2) {
    const x = polygon[from];
    const y = polygon[from + 1];
    const fromSide = (bx - ax) * (y - ay) - (by - ay) * (x - ax);
    const toSide = (bx - ax) * (polygon[to + 1] - ay) - (by - ay) * (polygon[to] - ax);
    if (Math.min(fromSide, toSide) > margin || Math.max(fromSide, toSide) < -margin) continue;
    if (!areSegmentsNear(polygon, from, to, start, end, reach)) continue;
    const cut = hitParameter(polygon[to] - x, polygon[to + 1] - y, ax - x, ay - y, bx - ax, by - ay);
    let place = 0;
    while (cuts[place] < cut) place++;
    if (cuts[place] === cut) continue;
    for (let moved = count++; moved > place; moved--) cuts[moved] = cuts[moved - 1];
    cuts[place] = cut;
  }
  return count;
}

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
import { linesOf, noLines, type Lines, type View, type Visibility } from '../visibility/index.js';

/** What a viewer saw at one moment, as plain data. Nothing in it depends on any part of the map that was out of sight. */
export interface Sighting extends Lines {
  /** What it saw whether lit or not. The lines are those of this polygon. */
  polygon: number[];
  /** What lights showed a viewer with `darkvision` besides. */
  lit?: LitView[];
}

/** What one light shows a viewer: the floor that is lit and in line of sight, and the walls and doors likewise. */
export interface LitView extends Lines {
  floor: Region;
}

type EdgeKind = 'walls' | 'doors' | undefined;

export const linesInSight = (sightings: Sighting[]): Lines[] =>
  sightings.flatMap((near) => [near, ...(near.lit ?? [])]);

/** What lights show these viewers, as one region for each grain, so that no seam shows where two meet. */
export function litFloorInSight(sightings: Sighting[]): Region[] {
  const regions: Region[] = [];
  for (const { floor } of sightings.flatMap(({ lit = [] }) => lit)) addRegion(regions, floor);
  return regions;
}

/** Sightings are rounded to this, since a vertex's last bits depend on the far, unseen ends of its wall. */
export const grainOf = ({ width, height }: Size): number => 2 ** (Math.ceil(Math.log2(width + height)) - 36);
export const roundTo = (grain: number, value: number): number => Math.round(value / grain) * grain + 0;

export function sightingOf(visibility: Visibility, viewer: Point, view: View): Sighting {
  const polygon = visibility.polygon(viewer.x, viewer.y, view);
  const grain = Math.min(grainOf(visibility), 2 ** Math.ceil(Math.log2(view.range || Infinity) - 24));
  const round = (value: number) => roundTo(grain, value);
  const points = Array.from({ length: polygon.length / 2 }, (_, at) => ({
    x: polygon[2 * at],
    y: polygon[2 * at + 1],
  }));
  const corners = points.map((from, at) => ({
    x: from.x,
    y: from.y,
    kind: edgeKindOf(visibility, viewer, view, from, points[(at + 1) % points.length]),
  }));

  // A vertex on a straight stretch would tell of a wall behind it, or of a secret door.
  const kept = corners
    .filter((corner, at) => corner.kind !== corners.at(at - 1)!.kind || turnsAt(corners, at, grain))
    .map(({ x, y, kind }) => ({ x: round(x), y: round(y), kind }));
  const first = kept.reduce((least, { x, y }, at) => ((x - kept[least].x || y - kept[least].y) < 0 ? at : least), 0);
  const ring = [...kept.slice(first), ...kept.slice(0, first)];

  const sighting = {
    ...noLines(),
    polygon: ring.filter((_, at) => turnsAt(ring, at, 4 * grain)).flatMap(({ x, y }) => [x, y]),
  };
  ring.forEach(({ x, y, kind }, at) => {
    const to = ring[(at + 1) % ring.length];
    if (kind) sighting[kind].push(x, y, to.x, to.y);
  });
  const clear = linesOf(visibility, boundsOf(polygon), true);
  const sees = (x: number, y: number) => visibility.canSee(viewer.x, viewer.y, x, y, view);
  for (const kind of ['openDoors', 'seeThrough'] as const) {
    sighting[kind] = partsInSight(clear[kind], sighting.polygon, sees, grain).map(round);
  }
  return sighting;
}

function turnsAt(ring: Point[], at: number, grain: number): boolean {
  const [before, here, after] = [ring.at(at - 1)!, ring[at], ring[(at + 1) % ring.length]];
  const [dx, dy] = [after.x - before.x, after.y - before.y];
  return Math.abs(dx * (here.y - before.y) - dy * (here.x - before.x)) > grain * (Math.abs(dx) + Math.abs(dy));
}

/** An edge of a polygon lies on a wall, on a door, or on nothing: along a ray, at the range or at the map's side. */
function edgeKindOf(visibility: Visibility, viewer: Point, view: View, from: Point, to: Point): EdgeKind {
  const [dx, dy] = [(from.x + to.x) / 2 - viewer.x, (from.y + to.y) / 2 - viewer.y];
  const distance = Math.hypot(dx, dy);
  const isRay =
    Math.abs(dx * (to.y - from.y) - dy * (to.x - from.x)) <= 1e-9 * distance * Math.hypot(to.x - from.x, to.y - from.y);
  // The chord of an arc is no wall, and there are hundreds of those.
  const isChord = distance > (1 - 1e-4) * (view.range ?? Infinity);
  const hit = isRay || isChord ? undefined : visibility.castRay(viewer.x, viewer.y, Math.atan2(dy, dx));
  if (!hit || Math.abs(hit.distance - distance) > 1e-6 * distance) return undefined;
  if (hit.door !== undefined) return visibility.doors[hit.door].secret ? 'walls' : 'doors';
  return (hit.cell ?? hit.segment) === undefined ? undefined : 'walls';
}

/** Cuts each line where the polygon's edges meet it, and keeps the stretches that are seen. Both are rounded to `grain`. */
export function partsInSight(
  ends: number[],
  polygon: ArrayLike<number>,
  sees: (x: number, y: number) => boolean,
  grain: number,
): number[] {
  const [left, top, right, bottom] = boundsOf(polygon);
  const parts: number[] = [];
  for (let at = 0; at < ends.length; at += 4) {
    const [ax, ay, bx, by] = ends.slice(at, at + 4);
    if (!segmentMeetsBox(ends, at, left - grain, top - grain, right + grain, bottom + grain)) continue;
    const [a, b] = [
      { x: ax, y: ay },
      { x: bx, y: by },
    ];
    const cuts = [0, 1];
    for (let from = 0; from < polygon.length; from += 2) {
      const [x, y, to] = [polygon[from], polygon[from + 1], (from + 2) % polygon.length];
      if (!areSegmentsNear(polygon, from, to, a, b, 16 * grain)) continue;
      const [dx, dy] = [polygon[to] - x, polygon[to + 1] - y];
      cuts.push(hitParameter(dx, dy, ax - x, ay - y, bx - ax, by - ay));
    }
    const stops = [...new Set(cuts)].sort((a, b) => a - b);
    for (let stop = 1, isOpen = false; stop < stops.length; stop++) {
      const middle = (stops[stop - 1] + stops[stop]) / 2;
      const isSeen = sees(mix(ax, bx, middle), mix(ay, by, middle));
      if (isSeen && isOpen) parts.length -= 2;
      else if (isSeen) parts.push(mix(ax, bx, stops[stop - 1]), mix(ay, by, stops[stop - 1]));
      if (isSeen) parts.push(mix(ax, bx, stops[stop]), mix(ay, by, stops[stop]));
      isOpen = isSeen;
    }
  }
  return parts;
}

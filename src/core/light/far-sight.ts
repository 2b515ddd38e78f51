import { boundsOf, clipToBox, overlapOf, regionOf, type Bounds } from '../geometry/index.js';
import { mix } from '../math.js';
import { LINE_KINDS, noLines, type Visibility } from '../visibility/index.js';
import { farViewOf, shinesOn } from './eyes.js';
import type { Light, Viewer } from './light.js';
import { mayReach, occludersOf, viewOf } from './reach.js';
import { grainOf, partsInSight, roundTo, sightingOf, type LitView } from './sighting.js';

/** A wall is held against the light this share of the way towards the viewer, since it may be lit on one side only. */
const IN_FRONT = 1e-7;

/** `grainFor` chooses the grain of the floor within a light's bounds and range. */
export function litViewsOf(
  map: Visibility,
  viewer: Viewer,
  lights: Light[],
  grainFor: (bounds: Bounds, range: number) => number,
): LitView[] {
  if (lights.length === 0) return [];
  const inLine = sightingOf(map, viewer, farViewOf(viewer));
  const extent = boundsOf(inLine.polygon);
  return lights.flatMap((light) => {
    if (!mayReach(light, extent)) return [];
    const polygon = occludersOf(light, map).polygon(light.x, light.y, viewOf(light));
    const bounds = boundsOf(polygon);
    const grain = grainFor(bounds, light.range ?? Infinity);
    const margin = bounds.map((side, at) => side + (at < 2 ? -grain : grain)) as Bounds;
    const sight = regionOf(clipToBox(inLine.polygon, margin), grain);
    const floor = sight.rows.length > 0 ? overlapOf(sight, regionOf(polygon, grain)) : sight;
    if (floor.rows.length === 0) return [];
    const isLit = (x: number, y: number) =>
      shinesOn(light, map, mix(x, viewer.x, IN_FRONT), mix(y, viewer.y, IN_FRONT));
    const view = { ...noLines(), floor };
    for (const kind of LINE_KINDS) {
      view[kind] = partsInSight(inLine[kind], polygon, isLit, grainOf(map)).map((end) => roundTo(grainOf(map), end));
    }
    return view;
  });
}

import {
  MOST_GRAINS,
  addRegion,
  boundsOf,
  boundsOfRegion,
  regionOf,
  type Bounds,
  type Point,
  type Region,
} from '../geometry/index.js';
import { clamp } from '../math.js';
import { noLines, type Lines, type Visibility } from '../visibility/index.js';
import type { ExploredArea } from './explored-area.js';
import { nearViewOf, revealingLights } from './eyes.js';
import { litViewsOf } from './far-sight.js';
import type { Light, Viewer } from './light.js';
import { checkSighting, loadExplored, type SavedExplored } from './saved-explored.js';
import { SeenLines, type IsClear } from './seen-lines.js';
import { grainOf, sightingOf, type Sighting } from './sighting.js';

const keyOf = ({ x, y, range, direction, fov, shadows }: Light) => [x, y, range, direction, fov, shadows].join();

/** Remembers what viewers see. */
export class Explored {
  readonly area: ExploredArea;
  private readonly seenLines: SeenLines;
  /** A viewer who has not moved, among walls and lights that have not changed, sees nothing new. */
  private last: { key: string; sighting: Sighting }[] = [];

  constructor(
    private readonly map: Visibility,
    saved: SavedExplored | readonly Sighting[] = [],
  ) {
    const isList = Array.isArray(saved);
    this.area = isList ? { regions: [], lines: noLines() } : loadExplored(saved as SavedExplored, map);
    this.seenLines = new SeenLines(this.area.lines, 8 * grainOf(map));
    // Version 1 was a list of sightings.
    for (const sighting of isList ? (saved as Sighting[]) : []) {
      this.addPolygon(checkSighting(sighting, map), Infinity, () => true);
    }
  }

  /** Returns what each viewer sees by these lights, and remembers it. */
  lookFrom(viewers: Viewer[], lights: Light[]): Sighting[] {
    const { map } = this;
    const isClear = (a: Point, b: Point) => map.canSee(a.x, a.y, b.x, b.y);
    this.last = viewers.map((viewer) => {
      const [view, revealing] = [nearViewOf(viewer), revealingLights(viewer, lights)];
      const key = [map.revision, keyOf({ ...viewer, ...view }), ...revealing.map(keyOf)].join();
      const known = this.last.find((look) => look.key === key);
      if (known) return known;
      const sighting = sightingOf(map, viewer, view);
      this.addPolygon(sighting, view.range ?? Infinity, isClear);
      const lit = litViewsOf(map, viewer, revealing, (bounds, range) => this.grainFor(bounds, range));
      for (const seen of lit) this.add(seen, seen.floor, boundsOfRegion(seen.floor), isClear);
      return { key, sighting: lit.length > 0 ? { ...sighting, lit } : sighting };
    });
    return this.last.map(({ sighting }) => sighting);
  }

  private addPolygon(sighting: Sighting, range: number, isClear: IsClear): void {
    if (sighting.polygon.length === 0) return;
    const bounds = boundsOf(sighting.polygon);
    this.add(sighting, regionOf(sighting.polygon, this.grainFor(bounds, range)), bounds, isClear);
  }

  private add(lines: Lines, floor: Region, bounds: Bounds, isClear: IsClear): void {
    this.seenLines.update(lines, floor, bounds, isClear);
    addRegion(this.area.regions, floor);
  }

  /** About a thousandth of how far the viewer can see, and on a map of cells at most 1/32 if the view is under 500. */
  private grainFor([left, top, right, bottom]: Bounds, range: number): number {
    const { width, height, isGrid } = this.map;
    const [longer, extent] = [Math.max(width, height), Math.max(right - left, bottom - top)];
    const reach = Math.min(range, longer / 2, range < Infinity || longer < 4096 ? Infinity : extent);
    const wanted = clamp(reach / 1024, Math.min(1 / 64, longer / 4096), isGrid ? 1 / 32 : Infinity);
    return 2 ** Math.ceil(Math.log2(Math.max(wanted, extent / (MOST_GRAINS - 4))));
  }
}

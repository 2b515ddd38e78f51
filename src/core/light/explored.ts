import { MOST_GRAINS, addRegion, boundsOf, regionOf, type Point } from '../geometry/index.js';
import { clamp } from '../math.js';
import type { Visibility } from '../visibility/index.js';
import type { ExploredArea } from './explored-area.js';
import type { Viewer } from './light.js';
import { noLines } from './lines.js';
import { checkSighting, loadExplored, type SavedExplored } from './saved-explored.js';
import { SeenLines } from './seen-lines.js';
import { grainOf, sightingOf, type Sighting } from './sighting.js';

/** Remembers what viewers see. */
export class Explored {
  readonly area: ExploredArea;
  private readonly seenLines: SeenLines;
  /** A viewer who has not moved, on a map that has not changed, sees nothing new. */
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
      this.add(checkSighting(sighting, map), Infinity, () => true);
    }
  }

  /** Returns what each viewer sees, and remembers it. */
  lookFrom(viewers: Viewer[]): Sighting[] {
    const { map } = this;
    this.last = viewers.map((viewer) => {
      const { x, y, range = Infinity, direction, fov } = viewer;
      const key = [x, y, range, direction, fov, map.world.revision].join();
      const known = this.last.find((look) => look.key === key);
      if (known) return known;
      const sighting = sightingOf(map, viewer);
      this.add(sighting, range, (a, b) => map.canSee(a.x, a.y, b.x, b.y));
      return { key, sighting };
    });
    return this.last.map(({ sighting }) => sighting);
  }

  private add(sighting: Sighting, range: number, isClear: (a: Point, b: Point) => boolean): void {
    if (sighting.polygon.length === 0) return;
    const seen = regionOf(sighting.polygon, this.grainFor(sighting.polygon, range));
    this.seenLines.update(sighting, seen, isClear);
    const region = this.area.regions.find(({ grain }) => grain === seen.grain);
    if (region) addRegion(region, seen);
    else this.area.regions.push(seen);
  }

  /** About a thousandth of how far the viewer can see, and on a map of cells at most 1/32 if the view is under 500. */
  private grainFor(polygon: number[], range: number): number {
    const { width, height, world } = this.map;
    const [left, top, right, bottom] = boundsOf(polygon);
    const [longer, extent] = [Math.max(width, height), Math.max(right - left, bottom - top)];
    const reach = Math.min(range, longer / 2, range < Infinity || longer < 4096 ? Infinity : extent);
    const wanted = clamp(reach / 1024, Math.min(1 / 64, longer / 4096), world.cells.grid ? 1 / 32 : Infinity);
    return 2 ** Math.ceil(Math.log2(Math.max(wanted, extent / MOST_GRAINS)));
  }
}

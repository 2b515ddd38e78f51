import {
  MAX_SCAN_SIDE,
  RegionBuilder,
  Scan,
  addRegion,
  boundsOf,
  boundsOfRegion,
  type Bounds,
  type Region,
} from '../geometry/index.js';
import { clamp } from '../math.js';
import { noLines, type Lines, type Visibility } from '../visibility/index.js';
import type { ExploredArea } from './explored-area.js';
import { farViewOf, mayReveal, nearViewOf } from './eyes.js';
import { FarSight } from './far-sight.js';
import type { Light, Viewer } from './light.js';
import { mayReach } from './reach.js';
import { checkSighting, loadExplored, type SavedExplored } from './saved-explored.js';
import { SeenLines } from './seen-lines.js';
import { precisionOf, sightingOf, type Sighting } from './sighting.js';

/** One viewer's latest sighting, and the inputs that it was computed from. */
interface CachedSighting {
  sighting: Sighting;
  revision: number;
  /** The bounds of the viewer's line of sight, if it has darkvision. */
  extent: Bounds | undefined;
  /** The viewer, followed by the lights that may reveal more to it. */
  sources: Viewer[];
  builders: RegionBuilder[];
}

const copyOf = ({ x, y, range, direction, fov, darkvision, shadows }: Light): Light => ({
  x,
  y,
  range,
  direction,
  fov,
  darkvision,
  shadows,
});

const isSame = (a: Light, b: Light): boolean =>
  a.x === b.x &&
  a.y === b.y &&
  a.range === b.range &&
  a.direction === b.direction &&
  a.fov === b.fov &&
  a.darkvision === b.darkvision &&
  a.shadows === b.shadows;

function revealing(lights: Light[], viewer: Viewer, extent: Bounds | undefined): Light[] {
  const found: Light[] = [];
  for (let at = 0; extent && at < lights.length; at++) {
    if (mayReach(lights[at], extent) && mayReveal(lights[at], viewer)) found.push(lights[at]);
  }
  return found;
}

/** Remembers what viewers see. */
export class Explored {
  readonly area: ExploredArea;
  private readonly seenLines: SeenLines;
  private readonly farSight: FarSight;
  private readonly cache: CachedSighting[] = [];
  private readonly scan = new Scan();
  private readonly builder = new RegionBuilder();

  constructor(
    private readonly map: Visibility,
    saved: SavedExplored | readonly Sighting[] = [],
  ) {
    const isList = Array.isArray(saved);
    this.area = isList ? { regions: [], lines: noLines() } : loadExplored(saved as SavedExplored, map);
    this.seenLines = new SeenLines(this.area.lines, 8 * precisionOf(map));
    this.farSight = new FarSight(map, (bounds, range) => this.grainFor(bounds, range));
    // Version 1 was a list of sightings.
    for (const sighting of isList ? (saved as Sighting[]) : []) {
      this.addPolygon(checkSighting(sighting, map), Infinity, undefined);
    }
  }

  /** Returns what each viewer sees by these lights, and remembers it. The next call overwrites the lit floors. */
  lookFrom(viewers: Viewer[], lights: Light[]): Sighting[] {
    const { cache } = this;
    cache.length = Math.min(cache.length, viewers.length);
    return viewers.map((viewer, index) => {
      const last = cache.at(index);
      return (cache[index] =
        last && this.isCurrent(last, viewer, lights) ? last : this.look(viewer, lights, last?.builders)).sighting;
    });
  }

  private isCurrent({ revision, extent, sources }: CachedSighting, viewer: Viewer, lights: Light[]): boolean {
    if (revision !== this.map.revision || !isSame(viewer, sources[0])) return false;
    const now = revealing(lights, viewer, extent);
    return now.length === sources.length - 1 && now.every((light, at) => isSame(light, sources[at + 1]));
  }

  private look(viewer: Viewer, lights: Light[], builders: RegionBuilder[] = []): CachedSighting {
    const { map } = this;
    const view = nearViewOf(viewer);
    const sighting = sightingOf(map, viewer, view);
    this.addPolygon(sighting, view.range ?? Infinity, map);
    const hasFarSight = viewer.darkvision !== undefined;
    const lineOfSight =
      hasFarSight && lights.some((light) => mayReveal(light, viewer))
        ? sightingOf(map, viewer, farViewOf(viewer))
        : undefined;
    const extent: Bounds | undefined = lineOfSight
      ? boundsOf(lineOfSight.polygon)
      : hasFarSight
        ? [0, 0, map.width, map.height]
        : undefined;
    const sources = revealing(lights, viewer, extent);
    const lit = lineOfSight ? this.farSight.litViews(viewer, lineOfSight, sources, builders) : [];
    for (const seen of lit) this.add(seen, seen.floor, boundsOfRegion(seen.floor), map);
    if (lit.length > 0) sighting.lit = lit;
    return { sighting, revision: map.revision, extent, sources: [viewer, ...sources].map(copyOf), builders };
  }

  /** `map` is the map as it was at the sighting, if that is known. */
  private addPolygon(sighting: Sighting, range: number, map: Visibility | undefined): void {
    if (sighting.polygon.length === 0) return;
    const bounds = boundsOf(sighting.polygon);
    const scan = this.scan.fill(sighting.polygon, this.grainFor(bounds, range), bounds);
    this.add(sighting, this.builder.overlap(scan, scan), bounds, map);
  }

  private add(lines: Lines, floor: Region, bounds: Bounds, map: Visibility | undefined): void {
    this.seenLines.update(lines, floor, bounds, map);
    addRegion(this.area.regions, floor);
  }

  /** A region's resolution: about 1/1000 of the view distance. On a grid, at most 1/32 for a view under 500 units. */
  private grainFor([left, top, right, bottom]: Bounds, range: number): number {
    const { width, height, isGrid } = this.map;
    const [longer, extent] = [Math.max(width, height), Math.max(right - left, bottom - top)];
    const reach = Math.min(range, longer / 2, range < Infinity || longer < 4096 ? Infinity : extent);
    const wanted = clamp(reach / 1024, Math.min(1 / 64, longer / 4096), isGrid ? 1 / 32 : Infinity);
    return 2 ** Math.ceil(Math.log2(Math.max(wanted, extent / (MAX_SCAN_SIDE - 4))));
  }
}

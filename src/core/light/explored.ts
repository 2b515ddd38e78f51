import { InputError } from '../errors.js';
import { boundsOf, polygonContains, type Size } from '../geometry/index.js';
import { PolygonFill, type Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import type { Viewer } from './light.js';
import { noLines } from './lines.js';
import { sightingOf, type Sighting } from './sighting.js';

const SAMPLES = { perUnit: 4, leastAlong: 256, most: 2 ** 22 };
/** A sighting is kept if it raises some sample's coverage by this much, out of 255. */
const LEAST_GAIN = 16;

/** What has been seen so far. Only sightings that showed something new are kept, so it is bounded by the map. */
export class Explored {
  /** Oldest first; where two disagree about a wall, the later one counts. It grows in place, or is replaced. */
  sightings: Sighting[] = [];
  private readonly bounds = new Map<Sighting, number[]>();
  /** For each square, the last sighting from it that was kept only because walls had changed. */
  private readonly updates = new Map<string, Sighting>();
  private samples: { viewport: Viewport; fill: PolygonFill; coverage: Uint8Array } | undefined;
  private revision: number;

  constructor(
    private readonly map: Visibility,
    saved: readonly Sighting[] = [],
  ) {
    this.revision = map.world.revision;
    const isSighting = (value: Sighting) =>
      Object.keys({ ...noLines(), polygon: 0 }).every((key) => Array.isArray(value?.[key as keyof Sighting]));
    if (!Array.isArray(saved) || !saved.every(isSighting)) {
      throw new InputError('explored must be what the explored of another Lighting gave');
    }
    for (const sighting of saved as Sighting[]) {
      this.cover(sighting);
      this.keep(sighting);
    }
  }

  /** Returns what each viewer sees, and remembers it. */
  lookFrom(viewers: Viewer[]): Sighting[] {
    const hasChanged = this.map.world.revision !== this.revision;
    this.revision = this.map.world.revision;
    return viewers.map((viewer) => {
      const sighting = sightingOf(this.map, viewer);
      if (this.cover(sighting) >= LEAST_GAIN) this.keep(sighting);
      else if (hasChanged) this.update(`${Math.floor(viewer.x)},${Math.floor(viewer.y)}`, sighting);
      return sighting;
    });
  }

  has(x: number, y: number): boolean {
    for (const [{ polygon }, [left, top, right, bottom]] of this.bounds) {
      if (x >= left && x <= right && y >= top && y <= bottom && polygonContains(polygon, x, y)) return true;
    }
    return false;
  }

  /** Returns the largest gain of any sample. */
  private cover({ polygon }: Sighting): number {
    const { viewport, fill, coverage } = (this.samples ??= samplesOf(this.map));
    fill.add(polygon, viewport);
    return fill.raise(coverage);
  }

  private update(square: string, sighting: Sighting): void {
    const outdated = this.updates.get(square);
    if (outdated && this.bounds.delete(outdated)) this.sightings = [...this.bounds.keys()];
    this.updates.set(square, sighting);
    this.keep(sighting);
  }

  private keep(sighting: Sighting): void {
    this.sightings.push(sighting);
    this.bounds.set(sighting, boundsOf(sighting.polygon));
  }
}

function samplesOf({ width, height }: Size) {
  const longer = Math.max(width, height);
  const wanted = Math.max(SAMPLES.perUnit, SAMPLES.leastAlong / longer);
  const scale = Math.min(wanted, Math.sqrt(SAMPLES.most / (width * height)), SAMPLES.most / longer);
  const viewport = {
    scale,
    offsetX: 0,
    offsetY: 0,
    width: Math.ceil(width * scale),
    height: Math.ceil(height * scale),
  };
  return { viewport, fill: new PolygonFill(viewport), coverage: new Uint8Array(viewport.width * viewport.height) };
}

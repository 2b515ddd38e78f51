import { InputError } from '../errors.js';
import { boundsOf, polygonContains, type Size } from '../geometry/index.js';
import { PolygonFill, type Viewport } from '../raster/index.js';
import { noLines } from './lines.js';
import type { Sighting } from './sighting.js';

const SAMPLES = { perUnit: 4, leastAlong: 256, most: 2 ** 22 };
/** A look is worth keeping if it shows this much more of some sample, out of 255. */
const NEWS = 16;

/** What has been seen so far. Only looks that showed something new are kept, so it is bounded by the map. */
export class Explored {
  /** Oldest first. Where two disagree about a wall, the later one counts. */
  readonly sightings: Sighting[] = [];
  /** Goes up when a sighting is taken out of the list. */
  removals = 0;
  private readonly bounds = new Map<Sighting, number[]>();
  /** For each square, the last look from it that was kept only because walls had changed. */
  private readonly updates = new Map<string, Sighting>();
  private readonly viewport: Viewport;
  private readonly fill: PolygonFill;
  private readonly seen: Uint8Array;

  constructor({ width, height }: Size) {
    const longer = Math.max(width, height);
    const wanted = Math.max(SAMPLES.perUnit, SAMPLES.leastAlong / longer);
    const scale = Math.min(wanted, Math.sqrt(SAMPLES.most / (width * height)), SAMPLES.most / longer);
    this.viewport = {
      scale,
      offsetX: 0,
      offsetY: 0,
      width: Math.ceil(width * scale),
      height: Math.ceil(height * scale),
    };
    this.fill = new PolygonFill(this.viewport);
    this.seen = new Uint8Array(this.viewport.width * this.viewport.height);
  }

  /** `changedAt` names the viewer's square if walls may have changed since it last looked. */
  add(sighting: Sighting, changedAt?: string): void {
    this.fill.add(sighting.polygon, this.viewport);
    if (this.fill.raise(this.seen) < NEWS) {
      if (changedAt === undefined) return;
      const outdated = this.updates.get(changedAt);
      if (outdated && this.bounds.delete(outdated)) {
        this.sightings.splice(this.sightings.lastIndexOf(outdated), 1);
        this.removals++;
      }
      this.updates.set(changedAt, sighting);
    }
    this.keep(sighting);
  }

  /** Takes up the sightings of an earlier game. */
  restore(sightings: readonly Sighting[]): void {
    const isSighting = (value: Sighting) =>
      Object.keys({ ...noLines(), polygon: 0 }).every((key) => Array.isArray(value?.[key as keyof Sighting]));
    if (!Array.isArray(sightings) || !sightings.every(isSighting)) {
      throw new InputError('explored must be what the explored of another Lighting gave');
    }
    for (const sighting of sightings as Sighting[]) {
      this.fill.add(sighting.polygon, this.viewport);
      this.fill.raise(this.seen);
      this.keep(sighting);
    }
  }

  has(x: number, y: number): boolean {
    for (const [{ polygon }, [left, top, right, bottom]] of this.bounds) {
      if (x >= left && x <= right && y >= top && y <= bottom && polygonContains(polygon, x, y)) return true;
    }
    return false;
  }

  private keep(sighting: Sighting): void {
    this.sightings.push(sighting);
    this.bounds.set(sighting, boundsOf(sighting.polygon));
  }
}

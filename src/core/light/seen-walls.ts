import type { Size } from '../geometry/index.js';
import { Visibility } from '../visibility/index.js';
import type { Light } from './light.js';
import { precisionOf, linesInSight, roundTo, type Sighting } from './sighting.js';

/** A map of only the walls in sight, so that shadows cast on it cannot reveal unseen walls. */
export class SeenWalls {
  private sightings: Sighting[] = [];
  private prepared: Visibility | undefined;
  private isCurrent = false;

  constructor(private readonly size: Size) {}

  get visibility(): Visibility {
    const { width, height } = this.size;
    const map = (this.prepared ??= new Visibility({ width, height, walls: [{ id: 0, segments: [] }] }));
    if (this.isCurrent) return map;
    const lines = linesInSight(this.sightings);
    map.moveWalls(0, ([] as number[]).concat(...lines.map(({ walls }) => walls), ...lines.map(({ doors }) => doors)));
    this.isCurrent = true;
    return map;
  }

  update(sightings: Sighting[]): void {
    const before = this.sightings;
    this.isCurrent &&= sightings.length === before.length && sightings.every((one, at) => one === before[at]);
    this.sightings = sightings;
  }

  /** Rounds a light's position like the walls' endpoints, so that a lamp on a wall stays on it. */
  snap(light: Light): void {
    const precision = precisionOf(this.size);
    light.x = roundTo(precision, light.x);
    light.y = roundTo(precision, light.y);
  }
}

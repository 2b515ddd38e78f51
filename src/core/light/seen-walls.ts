import type { Size } from '../geometry/index.js';
import { Visibility } from '../visibility/index.js';
import type { Light } from './light.js';
import { grainOf, linesInSight, roundTo, type Sighting } from './sighting.js';

/** A map of only the walls that are in sight. Shadows that are cast on it cannot tell of any others. */
export class SeenWalls {
  private segments: number[] = [];
  private prepared: Visibility | undefined;

  constructor(private readonly size: Size) {}

  get visibility(): Visibility {
    const { width, height } = this.size;
    return (this.prepared ??= new Visibility({ width, height, segments: this.segments }));
  }

  update(sightings: Sighting[]): void {
    const segments = linesInSight(sightings).flatMap(({ walls, doors }) => [...walls, ...doors]);
    if (segments.length === this.segments.length && segments.every((end, at) => end === this.segments[at])) return;
    this.segments = segments;
    this.prepared = undefined;
  }

  /** Rounds a light as the walls are, so that a lamp on a wall stays on it. */
  snap(light: Light): void {
    const grain = grainOf(this.size);
    light.x = roundTo(grain, light.x);
    light.y = roundTo(grain, light.y);
  }
}

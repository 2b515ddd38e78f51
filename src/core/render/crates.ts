import type { Point } from '../geometry/index.js';
import type { Illumination } from '../light/index.js';
import type { Viewport } from '../raster/index.js';
import { forEachGroup, type Group, type Visibility } from '../visibility/index.js';

/** A closed ring of walls that is drawn as a solid. Its segments are those of `ends` from `start` up to `end`. */
export class Crate {
  ends: Float64Array = new Float64Array(0);
  start = 0;
  end = 0;
  /** The winding order on screen, where y points down. */
  isClockwise = false;
}

/** In cells. A ring whose 2 × area / perimeter exceeds this is a room and not a crate, such as a square over 3×3. */
const MAX_INRADIUS = 1.5;
/** A ring computed with sines and cosines closes only to within rounding error. */
const TOLERANCE = 1e-9;

/** The size of a cell in map units, for sizing crates. A map of segments may use pixels as its units. */
export const cellSizeOf = (map: Visibility): number =>
  map.isGrid ? 1 : Math.max(1, Math.min(map.width, map.height) / 30);

/** Finds the crates in view. It allocates nothing, so `onCrate` is given the same object each time. */
export class CrateScanner {
  private readonly crate = new Crate();
  private view!: Viewport;
  private occupants: readonly (Point & { flame?: Point })[] = [];

  constructor(
    private readonly visibility: Visibility,
    private readonly onCrate: (crate: Readonly<Crate>) => void,
  ) {}

  /** A ring that contains a light is a room. Under fog only viewers count, so that hidden lights are not revealed. */
  scan(view: Viewport, lights: Illumination['lights'], fog: Illumination['fog']): void {
    this.view = view;
    this.occupants = fog ? fog.viewers : lights;
    forEachGroup(this.visibility, this.scanGroup);
  }

  private readonly scanGroup = ({ type, segments }: Group): void => {
    if (type.kind !== 'solid' || type.passable) return;
    const { crate } = this;
    for (let start = 0, end = 4; end <= segments.length; end += 4) {
      if (areSame(segments, end - 2, start)) {
        crate.ends = segments;
        crate.start = start;
        crate.end = start = end;
        if (this.isSmallAndInView() && !this.isOccupied()) this.onCrate(crate);
      } else if (end < segments.length && !areSame(segments, end - 2, end)) start = end;
    }
  };

  private isSmallAndInView(): boolean {
    const { crate, view } = this;
    const { ends, start, end } = crate;
    let twiceArea = 0;
    let perimeter = 0;
    // Outcodes: a bit stays set for each side of the view that all the corners lie beyond.
    let beyond = 15;
    for (let at = start; at < end; at += 4) {
      const x = ends[at] * view.scale + view.offsetX;
      const y = ends[at + 1] * view.scale + view.offsetY;
      const dx = ends[at + 2] - ends[at];
      const dy = ends[at + 3] - ends[at + 1];
      beyond &= (x < 0 ? 1 : 0) | (y < 0 ? 2 : 0) | (x > view.width ? 4 : 0) | (y > view.height ? 8 : 0);
      twiceArea += (ends[at] - ends[start]) * dy - (ends[at + 1] - ends[start + 1]) * dx;
      perimeter += Math.sqrt(dx * dx + dy * dy);
    }
    crate.isClockwise = twiceArea > 0;
    const inradius = Math.abs(twiceArea) / perimeter;
    return beyond === 0 && inradius > TOLERANCE && inradius <= MAX_INRADIUS * cellSizeOf(this.visibility) + TOLERANCE;
  }

  private isOccupied(): boolean {
    const { crate, occupants } = this;
    for (let index = 0; index < occupants.length; index++) {
      if (crateContains(crate, occupants[index].flame ?? occupants[index])) return true;
    }
    return false;
  }
}

const areSame = (ends: Float64Array, a: number, b: number): boolean =>
  Math.abs(ends[a] - ends[b]) + Math.abs(ends[a + 1] - ends[b + 1]) <= TOLERANCE;

/** Point-in-polygon test, by the even-odd rule. */
export function crateContains({ ends, start, end }: Readonly<Crate>, { x, y }: Point): boolean {
  let isInside = false;
  for (let at = start; at < end; at += 4) {
    const next = at + 4 < end ? at + 4 : start;
    if (ends[at + 1] > y === ends[next + 1] > y) continue;
    const share = (y - ends[at + 1]) / (ends[next + 1] - ends[at + 1]);
    if (x < ends[at] + share * (ends[next] - ends[at])) isInside = !isInside;
  }
  return isInside;
}

/** The crates in a view, as copies that can be kept. */
export function cratesIn(visibility: Visibility, view: Viewport, lights: Illumination['lights']): Crate[] {
  const crates: Crate[] = [];
  new CrateScanner(visibility, (crate) => crates.push({ ...crate })).scan(view, lights, undefined);
  return crates;
}

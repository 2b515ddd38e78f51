import type { Light } from '../../core/light/index.js';
import type { WallMap } from '../../core/maps/index.js';
import type { Walk } from '../../core/paths/index.js';
import type { Image } from '../../core/raster/index.js';
import type { Lighting } from '../../core/render/index.js';
import type { Grid } from '../../core/survey/index.js';
import type { Visibility } from '../../core/visibility/index.js';

export const MOST_LIGHTS = 1000;

/** A map, and all that is to be shown on it. */
export interface Level {
  map: WallMap;
  visibility: Visibility;
  lights: Light[];
  /** Under fog, those who look. One who carries a light is in both lists. */
  viewers?: Light[];
  walking?: Walking;
  art?: Image;
  ambient?: number;
  exposure?: Grid<Float64Array>;
}

export interface Walking {
  walk: Walk;
  /** The light that takes the walk. */
  walker: Light;
  /** In map units a second. */
  speed: number;
  /** In a still, the walker is at the end. */
  isOver: boolean;
}

/** Moves the walker to a distance along its route. Under fog it first explores the stretch after `from`. */
export function walkTo({ walk, walker }: Walking, lighting: Lighting, distance: number, from = 0): void {
  if (lighting.viewers) walk.explore(lighting, from, distance);
  Object.assign(walker, walk.goTo(distance));
}

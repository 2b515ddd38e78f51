import type { Light } from '../../core/light/index.js';
import type { WallMap } from '../../core/maps/index.js';
import type { Walk } from '../../core/paths/index.js';
import type { Image } from '../../core/raster/index.js';
import type { Grid } from '../../core/survey/index.js';
import type { Visibility } from '../../core/visibility/index.js';

/** A map, and all that is to be shown on it. */
export interface Level {
  map: WallMap;
  visibility: Visibility;
  lights: Light[];
  /** Under fog: how many of the lights, from the first, are viewers. */
  viewers?: number;
  /** The first light takes this walk, at so many units a second. In a still it has got to the end. */
  walking?: { walk: Walk; speed: number; isOver: boolean };
  art?: Image;
  ambient?: number;
  exposure?: Grid<Float64Array>;
}

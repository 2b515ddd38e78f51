import type { GroupWalk } from '../../core/game/index.js';
import type { Point } from '../../core/geometry/index.js';
import type { Area, Light, SavedExplored } from '../../core/light/index.js';
import type { WallMap } from '../../core/maps/index.js';
import { clamp } from '../../core/math.js';
import type { Image } from '../../core/raster/index.js';
import { Lighting, type LightingOptions } from '../../core/render/index.js';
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
  /** What they saw in earlier turns. */
  explored?: SavedExplored;
  /** The part of the map to show, if not all. */
  crop?: Area;
  walking?: Walking;
  art?: Image;
  ambient?: number;
  exposure?: Grid<Float64Array>;
}

export interface Walking {
  walk: GroupWalk;
  /** In map units a second. */
  speed: number;
  /** In a still, the walkers are at the end. */
  isOver: boolean;
}

/** A light with no range is given no `darkvision`, so a viewer with only that has no light. */
export const carriesLight = ({ range, darkvision }: Light): boolean => range !== undefined || darkvision === undefined;

/** Whether sight is stopped between the corners of a tiny box around the point. */
export function isOnWall({ x, y }: Point, visibility: Visibility): boolean {
  const { width, height } = visibility;
  const half = 1e-9 * (width + height);
  const corner = (dx: number, dy: number) => [clamp(x + dx * half, 0, width), clamp(y + dy * half, 0, height)] as const;
  return [-1, 1].some((dx) => [-1, 1].some((dy) => !visibility.canSee(...corner(dx, dy), ...corner(-dx, -dy))));
}

/** The part of the map that is shown. */
export const shownOf = ({ map: { width, height, cells }, crop }: Level): Area & Pick<WallMap, 'cells'> => ({
  ...(crop ?? { x: 0, y: 0, width, height }),
  cells,
});

/** Moves the walkers to a distance along their routes. Under fog it first explores the stretch after `from`. */
export function walkTo({ walk }: Walking, lighting: Lighting, distance: number, from = 0): void {
  if (lighting.viewers) walk.explore(lighting, from, distance);
  walk.goTo(distance);
}

/** The level with any walk at its end, and all seen that is to be seen. */
export function playOut(level: Level, options?: LightingOptions): Lighting {
  const { visibility, lights, viewers, explored, walking } = level;
  const lighting = new Lighting(visibility, { lights, viewers, explored, ...options });
  if (walking) walkTo(walking, lighting, walking.walk.length);
  lighting.explore();
  return lighting;
}

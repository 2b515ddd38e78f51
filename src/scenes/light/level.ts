import type { GameState, GroupWalk, Member } from '../../core/game/index.js';
import type { Area, ExploredArea, Sighting } from '../../core/light/index.js';
import type { WallMap } from '../../core/maps/index.js';
import type { Image } from '../../core/raster/index.js';
import type { Grid } from '../../core/survey/index.js';

export const MAX_LIGHTS = 1000;

/** A game on a map, and how it is to be shown. */
export interface Level {
  map: WallMap;
  game: GameState;
  /** For the game master's view, in which the game has no fog. */
  overview?: { viewers: (Member & Sighting)[]; explored: ExploredArea };
  /** The part of the map to show, if not all. */
  crop?: Area;
  walking?: Walking;
  art?: Image;
  exposure?: Grid<Float64Array>;
}

export interface Walking {
  walk: GroupWalk;
  /** In map units a second. */
  speed: number;
  /** True for a still image, which shows the walkers at the ends of their routes. */
  isOver: boolean;
}

/** The part of the map that is shown. */
export const shownOf = ({ map: { width, height, cells }, crop }: Level): Area & Pick<WallMap, 'cells'> => ({
  ...(crop ?? { x: 0, y: 0, width, height }),
  cells,
});

/** Moves any walkers to a distance along their routes. Under fog it first explores the stretch after `from`. */
export function walkTo({ walking, game }: Level, distance = walking?.walk.length ?? 0, from = 0): void {
  if (game.viewers) walking?.walk.explore(game, from, distance);
  walking?.walk.goTo(distance);
}

export const hasTorch = (lights: Member[]): boolean => lights.some(({ torch, range }) => torch && range !== 0);

import { outlinesOf, polygonArea } from '../core/geometry/index.js';
import { LIGHT_COLORS, litFloorInSight, type Area, type Illumination, type Light } from '../core/light/index.js';
import type { WallMap } from '../core/maps/index.js';
import type { Route } from '../core/paths/index.js';
import { toHex } from '../core/raster/index.js';
import type { Grid, LitFloor } from '../core/survey/index.js';

/** What a report on a level contains besides its lights. */
export interface Findings {
  /** The lights' names, by index. */
  names?: (string | undefined)[];
  /** In the game master's view, the party and what it has explored. */
  overview?: Illumination['fog'];
  routes?: Route[];
  /** The part of the map to show, if not all. */
  crop?: Area;
  /** False leaves the routes and the lights' dots out of a picture. */
  markers?: boolean;
  litFloor?: LitFloor;
  exposure?: Grid<Float64Array>;
}

/** Under fog a report lists only the viewers, since the other lights' polygons would reveal unseen walls. */
export const listedLights = ({
  lights,
  fog,
}: Illumination): (Light & { polygon: Float64Array | number[]; name?: string; index?: number })[] =>
  fog?.viewers ?? lights;

const rowsOf = (values: ArrayLike<number>, length: number): number[][] =>
  Array.from({ length: values.length / length }, (_, row) =>
    Array.from({ length }, (_, at) => values[row * length + at]),
  );

export function toJson(
  { width, height, dialect, passedOver }: WallMap,
  level: Illumination,
  { names = [], routes = [], crop, litFloor, exposure }: Findings,
): string {
  const paths = routes.map(({ points }) => points.map(({ x, y }) => [x, y]));
  const report = {
    map: { ...(crop ?? { width, height }), dialect, passedOver: level.fog ? undefined : passedOver },
    lights: listedLights(level).map(
      ({
        index = -1,
        name = names[index],
        x,
        y,
        color = LIGHT_COLORS[0],
        range,
        darkvision,
        direction,
        fov,
        polygon,
      }) => ({
        name,
        at: [x, y],
        color: toHex(color),
        range,
        darkvision,
        direction: direction && toDegrees(direction),
        fov: fov && toDegrees(fov),
        area: polygonArea(polygon),
        polygon: rowsOf(polygon, 2),
      }),
    ),
    route: paths.at(0),
    routes: paths.length > 1 ? paths : undefined,
    lit:
      level.fog &&
      litFloorInSight(level.fog.viewers)
        .flatMap(outlinesOf)
        .map((polygon) => rowsOf(polygon, 2)),
    explored: level.fog?.explored.regions.flatMap(outlinesOf).map((polygon) => rowsOf(polygon, 2)),
    coverage: litFloor?.coverage,
    unlit: litFloor?.unlit,
    exposure: exposure && rowsOf(exposure.values, exposure.columns),
  };
  return `${JSON.stringify(report)}\n`;
}

const toDegrees = (radians: number): number => Number(((radians * 180) / Math.PI).toPrecision(12));

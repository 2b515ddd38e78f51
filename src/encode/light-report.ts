import { polygonArea } from '../core/geometry/index.js';
import { LIGHT_COLORS, type Light, type Sighting } from '../core/light/index.js';
import type { WallMap } from '../core/maps/index.js';
import type { Route } from '../core/paths/index.js';
import { toHex } from '../core/raster/index.js';
import type { Grid, LitFloor } from '../core/survey/index.js';

export interface TracedLight extends Light {
  polygon: Float64Array;
}

export interface Findings {
  route?: Route;
  litFloor?: LitFloor;
  exposure?: Grid<Float64Array>;
  explored?: readonly Sighting[];
}

const rowsOf = (values: ArrayLike<number>, length: number): number[][] =>
  Array.from({ length: values.length / length }, (_, row) =>
    Array.from({ length }, (_, at) => values[row * length + at]),
  );

export function toJson(
  { width, height, dialect, passedOver }: WallMap,
  lights: TracedLight[],
  findings: Findings = {},
): string {
  const { route, litFloor, exposure, explored } = findings;
  const report = {
    map: { width, height, dialect, passedOver },
    lights: lights.map(({ x, y, color = LIGHT_COLORS[0], range, direction, fov, polygon }) => ({
      at: [x, y],
      color: toHex(color),
      range,
      direction: direction && toDegrees(direction),
      fov: fov && toDegrees(fov),
      area: polygonArea(polygon),
      polygon: rowsOf(polygon, 2),
    })),
    route: route?.points.map(({ x, y }) => [x, y]),
    explored: explored?.map(({ polygon }) => rowsOf(polygon, 2)),
    coverage: litFloor?.coverage,
    unlit: litFloor?.unlit,
    exposure: exposure && rowsOf(exposure.values, exposure.columns),
  };
  return `${JSON.stringify(report)}\n`;
}

const toDegrees = (radians: number): number => Number(((radians * 180) / Math.PI).toPrecision(12));

export { InputError } from './core/errors.js';
export type { AlgorithmName } from './core/light/algorithms/index.js';
export type { Hit } from './core/light/sight-line.js';
export type { View } from './core/light/viewpoint.js';
export { Visibility, type CellOptions, type PolygonOptions } from './core/light/visibility.js';
export type { Dialect, MapLight, WallMap, Walls } from './core/maps/map.js';
export { parseMap, type ParseOptions } from './core/maps/parse.js';
export { polygonArea } from './core/math.js';

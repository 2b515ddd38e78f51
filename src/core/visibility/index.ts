export { TooSlowError } from './algorithms/algorithm.js';
export { ALGORITHM_NAMES, type AlgorithmName } from './algorithms/index.js';
export { MOST_RAYS } from './algorithms/rays.js';
export { checkVisibility } from './instance.js';
export type { Hit } from './sight-line.js';
export { SolidCells } from './solid-cells.js';
export type { View } from './viewpoint.js';
export { Visibility, type CellOptions, type PolygonOptions } from './visibility.js';
export { World } from './world.js';

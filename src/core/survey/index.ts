export { coverOf, type CoverOptions } from './cover.js';
export { exposureOf, type ExposureOptions } from './exposure.js';
export { CELL, litFloorOf, markLit, openCellsOf, type FloorOptions, type Grid, type LitFloor } from './floor.js';

export { coverOf, type CoverOptions } from './cover.js';
export { exposureOf, type ExposureOptions } from './exposure.js';
export { CELL, litFloorOf, type Grid, type LitFloor } from './floor.js';

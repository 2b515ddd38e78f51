export { checkPoint, distanceBetween, isWithin, midpoint, type Point, type Size } from './point.js';
export { boundsOf, boundsWithin, polygonArea, type Bounds } from './polygon.js';
export { outlinesOf } from './region-outline.js';
export {
  addRegion,
  appendRow,
  boundsOfRegion,
  emptyRegion,
  firstRowFrom,
  forEachRow,
  regionContains,
  snapshotOf,
  type Region,
} from './region.js';
export { MAX_SCAN_SIDE, RegionBuilder, Scan } from './scan.js';
export {
  areSegmentsNear,
  crossingOf,
  hitParameter,
  lengthOfPath,
  nearestOnSegment,
  segmentMeetsBox,
  squaredDistanceToSegment,
} from './segment.js';

export { checkPoint, isWithin, midpoint, type Point, type Size } from './point.js';
export { boundsOf, clipToBox, polygonArea, type Bounds } from './polygon.js';
export { outlinesOf } from './region-outline.js';
export {
  MOST_GRAINS,
  addRegion,
  appendRow,
  boundsOfRegion,
  emptyRegion,
  forEachRow,
  overlapOf,
  regionContains,
  regionOf,
  type Region,
} from './region.js';
export {
  areSegmentsNear,
  crossingOf,
  hitParameter,
  lengthOfPath,
  nearestOnSegment,
  segmentMeetsBox,
  squaredDistanceToSegment,
} from './segment.js';

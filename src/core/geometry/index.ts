export { checkPoint, type Point, type Size } from './point.js';
export { boundsOf, polygonArea, polygonContains } from './polygon.js';
export { crossingOf, hitParameter, squaredDistanceToSegment } from './segment.js';

export { canStep } from './can-step.js';
export { ReachableFloor } from './floor-regions.js';
export { paceOn } from './pace.js';
export { Pathfinder, type PathOptions, type PathfinderOptions, type SlideResult } from './pathfinder.js';
export { Route } from './route.js';

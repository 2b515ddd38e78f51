export { canStep } from './can-step.js';
export { paceOn } from './pace.js';
export { Pathfinder, type PathOptions, type PathfinderOptions, type SlideResult } from './pathfinder.js';
export { Route } from './route.js';
export { GroupWalk, Walk } from './walk.js';

export { canStep } from './can-step.js';
export { paceOn } from './pace.js';
export { Pathfinder, type PathfinderOptions } from './pathfinder.js';
export { Route } from './route.js';
export { GroupWalk, Walk } from './walk.js';

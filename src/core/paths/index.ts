export { Route } from './route.js';
export { Walk } from './walk.js';
export { canStep, paceOn } from './way.js';

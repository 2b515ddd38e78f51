export { Explored } from './explored.js';
export {
  LIGHT_COLORS,
  MOST_LIGHTS,
  bodyOf,
  brightnessAt,
  checkLight,
  colorOf,
  glowRadius,
  type Light,
  type Viewer,
} from './light.js';
export { linesOf, type Lines } from './lines.js';
export { nearestDoor, nearestFloor, ownLights, startingLights, startingSpot } from './placement.js';
export { SeenWalls } from './seen-walls.js';
export { linesSeenIn, sightingOf, type Sighting } from './sighting.js';

export { LEAST_LIGHT, brightnessAt, falloffOf } from './falloff.js';
export {
  Illuminator,
  anyoneSees,
  type Animator,
  type Illumination,
  type IlluminatorOptions,
  type TracedLight,
} from './illumination.js';
export { LIGHT_COLORS, checkLights, colorOf, type Light, type Viewer } from './light.js';
export { linesOf, type Lines } from './lines.js';
export { mapLights, nearestDoor, nearestFloor, startingLights, startingSpot } from './placement.js';
export { discSamples, lightLevelAt, occludersOf, viewOf, type LightLevel } from './reach.js';
export { linesSeenIn, type Sighting } from './sighting.js';

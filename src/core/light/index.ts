export { isWithin } from './explored-area.js';
export { anyoneSees, nearViewOf } from './eyes.js';
export { GLOW_PER_RANGE, LEAST_LIGHT, brightnessAt, falloffOf } from './falloff.js';
export {
  Illuminator,
  type Animator,
  type Illumination,
  type IlluminatorOptions,
  type TracedLight,
} from './illumination.js';
export { knownBoundsOf, type Area } from './known-bounds.js';
export { LIGHT_COLORS, checkLights, colorOf, type Light, type Viewer } from './light.js';
export { discSamples, lightLevelAt, mayReach, occludersOf, samplesFor, viewOf, type LightLevel } from './reach.js';
export { loadExplored, saveExplored, type SavedExplored } from './saved-explored.js';
export { linesInSight, litFloorInSight, type Sighting } from './sighting.js';

export { isWithin } from './explored-area.js';
export { anyoneSees, nearViewOf } from './eyes.js';
export { GLOW_PER_RANGE, LEAST_LIGHT, brightnessAt, falloffOf } from './falloff.js';
export { ReachableFloor } from './floor-regions.js';
export {
  Illuminator,
  type Animator,
  type Illumination,
  type IlluminatorOptions,
  type TracedLight,
} from './illumination.js';
export { knownBoundsOf, type Area } from './known-bounds.js';
export { LIGHT_COLORS, checkLights, colorOf, type Light, type Viewer } from './light.js';
export { LINE_KINDS, linesOf, noLines, type Lines } from './lines.js';
export { mapLights, nearestAmong, nearestDoor, nearestFloor, startingLights, startingSpot } from './placement.js';
export { discSamples, lightLevelAt, mayReach, occludersOf, samplesFor, viewOf, type LightLevel } from './reach.js';
export { saveExplored, type SavedExplored } from './saved-explored.js';
export { loadGame, saveGame, type Game, type SavedGame } from './saved-game.js';
export { linesInSight, litFloorInSight, type Sighting } from './sighting.js';

export { mapLights, nearestAmong, nearestDoor, nearestFloor, startingLights, startingSpot } from './placement.js';
export { loadGame, saveGame, type Game, type SavedGame } from './saved-game.js';
export { GroupWalk, Walk } from './walk.js';

export { nearestAmong, nearestDoor, placeOfDoor } from './doors.js';
export { mapLights, nearestFloor, startingLights, startingSpot } from './placement.js';
export { loadGame, saveGame, type Game, type SavedGame } from './saved-game.js';
export { GAME_OPTIONS, GameState, type Framing, type GameOptions } from './state.js';
export { flameColors } from './torch.js';
export { GroupWalk, Walk } from './walk.js';

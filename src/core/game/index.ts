export { nearestAmong, nearestDoor, placeOfDoor } from './doors.js';
export {
  carriesLight,
  findMember,
  isOnWall,
  isShining,
  labelOf,
  noSuchMember,
  unusedMarker,
  type Member,
  type MemberId,
} from './party.js';
export { mapLights, nearestFloor, startingLights, startingSpot } from './placement.js';
export { DoorError } from './routing.js';
export { loadGame, saveGame, undoTurn, type Game, type SavedGame } from './saved-game.js';
export { GAME_OPTIONS, GameState, type Framing, type GameOptions, type WalkOptions } from './state.js';
export { flameColors } from './torch.js';
export { GroupWalk, Walk } from './walk.js';
export { TurnReport } from './turn-report.js';
export type { LightLevel } from './light-level.js';

export { Hearth } from './hearth.js';
export { mapRoom } from './map-room.js';
export type { RoomFor } from './room.js';
export { SCENES, hearthOf, type SceneName } from './scenes/index.js';

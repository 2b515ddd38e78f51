import { campfire } from './campfire.js';
import { candles } from './candles.js';
import { fireplace } from './fireplace.js';

export const SCENES = { fireplace, campfire, candles };
export type SceneName = keyof typeof SCENES;

import { named } from '../../errors.js';
import { checkFireOptions, type FireOptions } from '../../fire/index.js';
import { Hearth } from '../hearth.js';
import { campfire } from './campfire.js';
import { candles } from './candles.js';
import { fireplace } from './fireplace.js';

export const SCENES = { fireplace, campfire, candles };
export type SceneName = keyof typeof SCENES;

/** A fire that lights its scene. It steps and draws as a `Fire` does. */
export const hearthOf = (name: SceneName, options: FireOptions): Pick<Hearth, 'fire' | 'step' | 'draw'> =>
  new Hearth(named('scene', SCENES, name)(checkFireOptions(options)), options);

import type { Size, Source } from '../../index.js';
import { FireScene, type FireSettings } from '../../scenes/fire.js';
import type { Scene } from '../../scenes/scene.js';
import type { Subject, Target } from '../target.js';

/** The content to burn, with its preferred size and encoding settings. */
export interface Content extends Pick<Subject, 'inputs' | 'tolerance' | 'extentIn' | 'hasLetters' | 'inlineRows'> {
  fileCells?: Size;
  /** The width over the height of an image. */
  aspect?: number;
  sceneFor: (settings: FireSettings, target: Target) => Scene;
}

export const sourceContent = (source: Source, inputs: string[], aspect: number | undefined): Content => ({
  inputs,
  aspect,
  sceneFor: (settings) => new FireScene({ ...settings, source }),
});

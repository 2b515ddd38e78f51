import { SCENES, type RoomFor } from '../../core/hearth/index.js';
import type { SceneName } from '../../index.js';
import type { FireSettings } from '../../scenes/fire.js';
import { HearthScene } from '../../scenes/hearth.js';
import type { Scene } from '../../scenes/scene.js';
import type { Title } from '../../scenes/title.js';
import type { Target } from '../target.js';
import type { Content } from './source.js';

/** A glow is a smooth, nearly static gradient, on which a larger colour error would show as blotches. */
const TOLERANCE = 2;

export interface RoomContent extends Content {
  inputs: string[];
  sceneFor: (settings: FireSettings, target: Target, title?: Title) => Scene;
}

export const roomContent = (roomFor: RoomFor, inputs: string[]): RoomContent => ({
  inputs,
  tolerance: TOLERANCE,
  sceneFor: (settings, _, title) => new HearthScene(roomFor, settings, title),
});

export const sceneContent = (name: SceneName): RoomContent => roomContent(SCENES[name], []);

import { SCENES, type RoomFor } from '../../core/hearth/index.js';
import type { SceneName } from '../../index.js';
import { HearthScene } from '../../scenes/hearth.js';
import type { Content } from './source.js';

/** A glow is a smooth ramp that hardly moves, where a larger error would show as stains. */
const TOLERANCE = 2;

export const roomContent = (roomFor: RoomFor, inputs: string[]): Content => ({
  inputs,
  tolerance: TOLERANCE,
  sceneFor: (settings) => new HearthScene(roomFor, settings),
});

export const sceneContent = (name: SceneName): Content => roomContent(SCENES[name], []);

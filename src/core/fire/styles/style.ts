import type { FlowField } from '../flow-field.js';
import type { Fuel } from '../fuel.js';
import type { HeatGrid } from '../heat-grid.js';

/** What can change while a fire burns. */
export interface Controls {
  /** The chance that a source pixel is lit, from 0 to 1. */
  intensity: number;
  /** How fast heat fades, from 0 to 10. */
  decay: number;
  /** The number of steps between two reseedings of the source. More stretches the flames. */
  reseed: number;
  /** From -1, to the left, to 1. */
  wind: number;
}

export interface BurnerSetup {
  grid: HeatGrid;
  fuel: Fuel;
  /** Grid pixels per pixel of the picture. */
  zoom: number;
  seed: number;
  /** How much of a thirtieth of a second a step burns, up to 1. */
  pace: number;
  /** All randomness comes round again after this many steps. */
  period: number;
}

export interface Burner {
  /** How many steps heat needs to rise through the whole flame. */
  readonly lifetime: number;
  step(step: number, controls: Controls): void;
  setFlowField(flow: FlowField): void;
}

export interface Style {
  paletteSize: number;
  reseed: number;
  hasEmbers: boolean;
  /** The zoom for flames of this height in a picture of this many pixels: a whole number, or one over one. */
  zoom(reach: number, pixels: number): number;
  margin(reach: number): number;
  light(setup: BurnerSetup): Burner;
}

/** 1 at the default decay. It never reaches 0, so no setting lets the heat fill the picture. */
export const coolingOf = (decay: number): number => (1 + decay) / 2;

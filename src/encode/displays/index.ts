import type { Capabilities, Display } from './display.js';
import { kitty } from './kitty.js';
import { sixel } from './sixel.js';
import { blocks, cells, octants, quadrants, sextants } from './text.js';

/** From the coarsest to the finest. */
export const DISPLAYS = { cells, blocks, quadrants, sextants, octants, sixel, kitty } satisfies Record<string, Display>;

export type DisplayName = keyof typeof DISPLAYS;

export const DISPLAY_NAMES = Object.keys(DISPLAYS) as DisplayName[];

export const displaysOn = (terminal: Capabilities): DisplayName[] =>
  DISPLAY_NAMES.filter((name) => DISPLAYS[name].worksOn(terminal));

/** Nearly every font has quadrants, but no terminal can confirm it. */
export const finestDisplayOn = (terminal: Capabilities): DisplayName =>
  displaysOn(terminal).findLast((name) => name !== 'quadrants')!;

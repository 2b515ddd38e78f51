import { classic } from './classic.js';
import { doom } from './doom.js';
import { flame } from './flame.js';

export const STYLES = { flame, classic, doom };
export type StyleName = keyof typeof STYLES;
export const STYLE_NAMES = Object.keys(STYLES) as StyleName[];

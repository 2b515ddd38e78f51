import { fluid } from '../fluid/burner.js';
import { classic } from './classic.js';
import { doom } from './doom.js';
import { flame } from './flame.js';
import type { StyleName } from './names.js';
import type { Style } from './style.js';

export const STYLES: Record<StyleName, Style> = { fluid, flame, classic, doom };

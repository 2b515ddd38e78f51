export { Fire, STEPS_PER_SECOND } from './fire.js';
export type { Box } from './fluid/lattice.js';
export {
  DEFAULT_CONTROLS,
  FIRE_RANGES,
  SPEED_RANGE,
  changesIn,
  checkFireOptions,
  checkTiming,
  type FireOptions,
} from './options.js';
export { PALETTE_NAMES, buildPalette, type Palette, type PaletteName } from './palette.js';
export { CAP_HEIGHT } from './sources/font.js';
export { drawCampfire, drawWoodpile } from './sources/logs.js';
export { checkMaskSize, maskSource } from './sources/mask.js';
export { blurred, figureOf } from './sources/shading.js';
export { SHAPE_NAMES, shapeSource, type ShapeName } from './sources/shapes.js';
export { Sketch, type Placement } from './sources/sketch.js';
export type { Contour, Source } from './sources/source.js';
export { LINE_GAP, TextLayout, stretchedTo, type Layout, type TextOptions } from './sources/text-layout.js';
export { textFits, textSource } from './sources/text.js';
export { STROKE_FACE, lettersOf, type Font } from './sources/typeface.js';
export { STYLE_NAMES, type StyleName } from './styles/names.js';

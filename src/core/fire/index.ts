export { Fire, STEPS_PER_SECOND } from './fire.js';
export {
  DEFAULT_CONTROLS,
  FIRE_RANGES,
  SPEED_RANGE,
  changesIn,
  checkFireOptions,
  checkTiming,
  type FireOptions,
} from './options.js';
export { PALETTE_NAMES, type Palette, type PaletteName } from './palette.js';
export { drawCampfire, drawWoodpile } from './sources/logs.js';
export { checkMaskSize, maskSource } from './sources/mask.js';
export { SHAPE_NAMES, shapeSource, type ShapeName } from './sources/shapes.js';
export { Sketch, type Placement } from './sources/sketch.js';
export type { Contour, Source } from './sources/source.js';
export { textFits, textSource, type TextOptions } from './sources/text.js';
export { STROKE_FACE, type Font } from './sources/typeface.js';
export { STYLE_NAMES, type StyleName } from './styles/names.js';

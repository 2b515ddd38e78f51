export {
  Camera,
  boundsOfView,
  isOnMap,
  mapX,
  mapY,
  project,
  unproject,
  type Projection,
  type Viewport,
} from './camera.js';
export {
  COLOR_MODES,
  LINEAR,
  TRANSPARENT,
  blend,
  checkColor,
  lighten,
  luma,
  mixOklab,
  pack,
  parseHex,
  screen,
  squaredDistance,
  toHex,
  toLinear,
  toOklab,
  unpack,
  type ColorMode,
  type Triple,
} from './color.js';
export { Frame, checkImage, type Image, type Letter, type LetterColor } from './frame.js';
export { imageKindOf } from './images/kinds.js';
export { decodePng } from './images/png.js';
export { PolygonFill, FULL_COVERAGE, type CoverSink } from './polygon-fill.js';
export { edgeCoverage, fractalNoise, hashAt, lengthOf, shaded, valueNoise } from './procedural.js';
export { Resampler, type RowReader, type Span } from './resample.js';
export { emptyCoverage, plotSegments, plotMax, strokePath, type Coverage } from './stroke.js';
export { viridis } from './viridis.js';

export { Lighting, type LightingOptions, type Picture } from './lighting.js';
export { drawBulb, drawLines } from './marks.js';
export { ROUTE_COLOR, THEMES, UNLIT_COLOR } from './theme.js';
export { tone, untone } from './tone.js';
export { LineCover, coverCells, findFaces } from './wall-cover.js';

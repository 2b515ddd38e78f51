export { Lighting, type LightingOptions, type Picture } from './lighting.js';
export { drawBulb, drawLines } from './marks.js';
export { ROUTE_COLOR, THEMES, UNLIT_COLOR } from './theme.js';
export { tone, untone } from './tone.js';
export type { TriangleList } from './triangles-list.js';
export type { LightTriangles } from './triangles.js';
export { coverCells, coverLines, deepestFace, faceAt, findFaces, wallRadius } from './wall-cover.js';

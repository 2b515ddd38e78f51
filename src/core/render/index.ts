export { Lighting, type LightingOptions } from './lighting.js';
export { ART_AMBIENT, Painter, type Picture } from './painter.js';
export { drawBulb, drawLines } from './marks.js';
export { ART_GLOSS, ROUTE_COLOR, THEMES, UNLIT_COLOR } from './theme.js';
export { tone, untone } from './tone.js';
export type { TriangleList } from './triangles-list.js';
export type { LightTriangles } from './triangles.js';
export { drawnLinesOf, seenDoorPosts, wallRadius } from './drawn-lines.js';
export { coverWalls } from './wall-cover.js';

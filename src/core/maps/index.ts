export { BUILT_IN_LEVEL } from './built-in.js';
export { checkedKind, checkedSegments, checkedWalls } from './checks.js';
export type { ParseOptions } from './file.js';
export {
  LIMITS,
  WALL_KINDS,
  checkGridSize,
  type Dialect,
  type Door,
  type MapLight,
  type Segments,
  type WallGroup,
  type WallKind,
  type WallMap,
  type Walls,
} from './map.js';
export { outlineCells } from './outline.js';
export { parseMap } from './parse.js';

export { BUILT_IN_LEVEL } from './built-in.js';
export { checkedCell, checkedKind, checkedSegments, checkedWalls } from './checks.js';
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
export { OptionError, type ParseOptions } from './options.js';
export { outlineCells } from './outline.js';
export { parseMap } from './parse.js';

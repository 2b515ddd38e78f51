export { BUILT_IN_LEVEL } from './built-in.js';
export { checkedCell, checkedSegments, checkedType, checkedWalls, isCoordinate } from './checks.js';
export { checkJsonSize } from './json.js';
export * from './map.js';
export { OptionError, type ParseOptions } from './options.js';
export { outlineCells } from './outline.js';
export { parseMap } from './parse.js';

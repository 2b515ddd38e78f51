// The public API of the package. Every name here needs an entry in docs/library.md, which a test checks.
export { InputError } from './core/errors.js';
export {
  Fire,
  STEPS_PER_SECOND,
  maskSource,
  shapeSource,
  textSource,
  type Contour,
  type FireOptions,
  type Font,
  type Palette,
  type PaletteName,
  type ShapeName,
  type Source,
  type StyleName,
  type TextOptions,
} from './core/fire/index.js';
export {
  GameState,
  GroupWalk,
  Walk,
  loadGame,
  mapLights,
  nearestDoor,
  saveGame,
  startingLights,
  startingSpot,
  undoTurn,
  type Game,
  type GameOptions,
  type Member,
  type MemberId,
  type WalkOptions,
  type SavedGame,
  type LightLevel,
} from './core/game/index.js';
export { polygonArea, type Point, type Size } from './core/geometry/index.js';
export { hearthOf, type SceneName } from './core/hearth/index.js';
export {
  LIGHT_COLORS,
  knownBoundsOf,
  type Area,
  type Fan,
  type Flame,
  type Illumination,
  type Light,
  type SavedExplored,
  type Sighting,
  type TracedLight,
  type Viewer,
} from './core/light/index.js';
export {
  parseMap,
  type Dialect,
  type Door,
  type MapLight,
  type ParseOptions,
  type Segments,
  type WallGroup,
  type WallKind,
  type WallMap,
  type WallType,
  type Walls,
} from './core/maps/index.js';
export {
  Pathfinder,
  Route,
  canStep,
  type PathOptions,
  type PathfinderOptions,
  type SlideResult,
} from './core/paths/index.js';
export { Camera, Frame, TRANSPARENT, type ColorMode, type Image, type Projection } from './core/raster/index.js';
export {
  Lighting,
  type LightTriangles,
  type LightingOptions,
  type Picture,
  type TriangleList,
} from './core/render/index.js';
export {
  coverOf,
  exposureOf,
  litFloorOf,
  type CoverOptions,
  type ExposureOptions,
  type FloorOptions,
  type Grid,
  type LitFloor,
} from './core/survey/index.js';
export {
  Visibility,
  type AlgorithmName,
  type CellOptions,
  type Hit,
  type Obstacle,
  type PolygonOptions,
  type View,
} from './core/visibility/index.js';
export type { AnsiOptions } from './encode/ansi/cell-encoder.js';
export { AnsiEncoder } from './encode/ansi/encoder.js';

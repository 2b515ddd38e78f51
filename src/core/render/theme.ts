import { MIN_LIGHT } from '../light/index.js';
import type { ColorMode, Triple } from '../raster/index.js';

/** How a map looks, and how strongly light shows on it. */
export interface Theme {
  floor: number;
  wall: number;
  wallEdge: number;
  door: number;
  /** The dots on a closed secret door, which are not drawn under fog. */
  secret: number;
  /** Walls that sight or bodies can pass. */
  seeThrough: number;
  /** How much light the floor, every other tile of it, and the face of a wall in art give back. */
  floorGloss: number;
  tileGloss: number;
  faceGloss: number;
  /** The most that light adds to a plain wall. */
  wallGlow: number;
  /** In place of `MIN_LIGHT`. */
  leastLight: number;
}

/** Art is mostly darker than the plain floor is glossy, and should glow as much. */
export const ART_GLOSS = 1.1;
/** Remembered floor shows as if in this much cold light, and art, which gives back less, in some times that. */
export const DIM_LIGHT = [0.024, 0.029, 0.046];
export const DIM_ON_ART = 3.5;
/** The same in a light map. */
export const REMEMBERED_LIGHT = /* @__PURE__ */ DIM_LIGHT.map((light) => light * DIM_ON_ART * ART_GLOSS) as Triple;
/**
 * Under darkvision, as ambient colours. `least` gives the remembered colour, so that a light fades into that without a
 * change of hue, and `peak` is the brightness beside a viewer. On the plain floor, and on art or in a light map.
 */
export const SEEN_ON_FLOOR = { least: 0x1f232d, peak: 0x585858 };
export const SEEN_ON_ART = { least: 0x545b71, peak: 0x989898 };

export const ROUTE_COLOR = 0xffe9a8;
export const UNLIT_COLOR = 0xe0207a;

const full: Theme = {
  floor: 0x10121a,
  wall: 0x2b2f3f,
  wallEdge: 0x5a6280,
  door: 0x6e4a2a,
  secret: 0x9470b8,
  seeThrough: 0x4c7868,
  floorGloss: 0.5,
  tileGloss: 0.45,
  faceGloss: 1.7,
  wallGlow: 0.22,
  leastLight: MIN_LIGHT,
};

export const THEMES = {
  full,
  /** A small palette has no dim colours, only greys, so faint light is lifted until it keeps its hue. */
  fewColors: {
    ...full,
    floor: 0x0c0c0c,
    wall: 0x444444,
    wallEdge: 0x626262,
    door: 0x875f00,
    tileGloss: 0.5,
    faceGloss: 0,
    wallGlow: 0,
    leastLight: 0.55,
  },
  /** Brightness is all that characters can show, so walls get the densest and light the sparser ones. */
  noColor: {
    floor: 0,
    wall: 0xf0f0f0,
    wallEdge: 0xf0f0f0,
    door: 0xa8a8a8,
    secret: 0xc8c8c8,
    seeThrough: 0x808080,
    floorGloss: 0.075,
    tileGloss: 0.075,
    faceGloss: 0,
    wallGlow: 0,
    leastLight: 0.7,
  },
} satisfies Record<string, Theme>;

export const THEME_FOR: Record<ColorMode, Theme> = {
  truecolor: full,
  256: THEMES.fewColors,
  16: THEMES.fewColors,
  none: THEMES.noColor,
};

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
  /** Reflectance ("gloss") of the floor, of its alternate tiles, and of the face of a wall in art. */
  floorGloss: number;
  tileGloss: number;
  faceGloss: number;
  /** The maximum brightness that light adds to a plain wall. */
  wallGlow: number;
  /** Replaces `MIN_LIGHT` in the falloff. */
  leastLight: number;
}

/** Scales the reflectance of art, which is usually dark, so that it lights up as much as the plain floor. */
export const ART_GLOSS = 1.1;
/** Remembered floor is drawn under this cold light. Art reflects less, so its light is multiplied by `DIM_ON_ART`. */
export const DIM_LIGHT = [0.024, 0.029, 0.046];
export const DIM_ON_ART = 3.5;
/** The light on remembered places in a light map. */
export const REMEMBERED_LIGHT = /* @__PURE__ */ DIM_LIGHT.map((light) => light * DIM_ON_ART * ART_GLOSS) as Triple;
/**
 * Ambient colours under darkvision, for the plain floor and for art or a light map. `minAmbient` matches the remembered
 * colour, so that a light fades into it without a change of hue. `peak` is the brightness beside a viewer.
 */
export const SEEN_ON_FLOOR = { minAmbient: 0x1f232d, peak: 0x585858 };
export const SEEN_ON_ART = { minAmbient: 0x545b71, peak: 0x989898 };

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
  /** A small palette's only dim colours are greys, so faint light is brightened enough to keep its hue. */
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
  /** Characters can show only brightness, so walls get the densest characters and light gets sparser ones. */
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

import { midpoint, type Size } from '../core/geometry/index.js';
import { colorOf, type Light } from '../core/light/index.js';
import type { VttWalls } from './uvtt-walls.js';

const FORMAT_VERSION = 0.3;

/** A PNG, WebP or JPEG that covers whole squares. */
export interface VttPicture {
  base64: string;
  pixelsPerSquare: number;
  /** Whether light is painted into it. */
  isLit: boolean;
}

export interface VttLevel extends Size {
  walls: VttWalls;
  lights: Light[];
  /** 0xRRGGBB. */
  ambient: number;
  picture: VttPicture;
}

const argb = (color: number) => `ff${color.toString(16).padStart(6, '0')}`;

/** A Universal VTT file, with the fields that Dungeondraft writes. */
export function toUniversalVtt({ width, height, walls, lights, ambient, picture }: VttLevel): Uint8Array {
  const file = {
    format: FORMAT_VERSION,
    resolution: {
      map_origin: { x: 0, y: 0 },
      map_size: { x: Math.ceil(width), y: Math.ceil(height) },
      pixels_per_grid: picture.pixelsPerSquare,
    },
    line_of_sight: walls.solid,
    objects_line_of_sight: [],
    portals: walls.portals.map(({ from, to, closed }) => ({
      position: midpoint(from, to),
      bounds: [from, to],
      rotation: Math.atan2(to.y - from.y, to.x - from.x),
      closed,
      freestanding: false,
    })),
    environment: { baked_lighting: picture.isLit, ambient_light: argb(ambient) },
    lights: lights.map((light) => ({
      position: { x: light.x, y: light.y },
      range: Number.isFinite(light.range) ? light.range : Math.ceil(Math.hypot(width, height)),
      intensity: light.intensity ?? 1,
      color: argb(colorOf(light)),
      shadows: light.shadows ?? true,
    })),
    image: picture.base64,
  };
  return Buffer.from(`${JSON.stringify(file)}\n`);
}

import type { Box } from '../fire/index.js';
import type { Size } from '../geometry/index.js';
import { clamp, mix } from '../math.js';
import type { Viewport } from '../raster/index.js';
import { THEMES, coverWalls, wallRadius } from '../render/index.js';
import { linesOf, type Lines, type Visibility } from '../visibility/index.js';

/** A room's walls, rasterised. Only the band of rows that contains walls is computed. */
export class RoomWalls {
  /** 1 for each pixel that stops flames. */
  readonly solid: Uint8Array;
  /** The pixels that any wall touches, in order. */
  readonly pixels: number[] = [];
  /** For each of `pixels`: its wall coverage, the pixel that it takes its light from, and a factor for that light. */
  readonly covers: number[] = [];
  readonly litFrom: number[] = [];
  readonly glosses: number[] = [];

  constructor(visibility: Visibility, viewport: Viewport) {
    const { width, height, offsetY } = viewport;
    const lines = linesOf(visibility);
    const [top, bottom] = rowsWithWalls(visibility, lines, viewport);
    const band = { ...viewport, height: bottom - top, offsetY: offsetY - top };
    const radius = wallRadius(viewport, visibility);
    const { solids, walls, doors, seeThrough, litFrom, faceAt } = coverWalls(visibility, lines, band, radius);

    const box = boxOfMap(visibility, viewport);
    this.solid = new Uint8Array(width * height).fill(1);
    for (let y = box.top; y < box.bottom; y++) this.solid.fill(0, y * width + box.left, y * width + box.right);
    for (let at = 0, first = top * width; at < solids.length; at++) {
      if (solids[at] + walls[at] + doors[at] + seeThrough[at] === 0 || this.solid[first + at]) continue;
      const cover = Math.max(solids[at], walls[at], Number(doors[at] > 0.5));
      const face = faceAt(at);
      this.solid[first + at] = Number(cover > 0.02);
      this.pixels.push(first + at);
      this.covers.push(cover);
      this.litFrom.push(first + litFrom[at]);
      this.glosses.push(mix(1, THEMES.full.faceGloss * face * Math.sqrt(face), solids[at]));
    }
  }
}

/** The box of pixels whose centres lie on the map. */
export function boxOfMap(map: Size, { width, height, scale, offsetX, offsetY }: Viewport): Box {
  return {
    left: clamp(Math.ceil(offsetX - 0.5), 0, width),
    top: clamp(Math.ceil(offsetY - 0.5), 0, height),
    right: clamp(Math.floor(offsetX + map.width * scale + 0.5), 0, width),
    bottom: clamp(Math.floor(offsetY + map.height * scale + 0.5), 0, height),
  };
}

/** The range of pixel rows that contain walls, plus one on each side, from which the wall faces take their light. */
function rowsWithWalls({ cells: { grid, columns } }: Visibility, lines: Lines, viewport: Viewport): number[] {
  const { height, scale, offsetY } = viewport;
  if (!grid || Object.values(lines).some(({ length }) => length > 0)) return [0, height];
  const [first, last] = [grid.findIndex(Boolean), grid.findLastIndex(Boolean)].map((at) => Math.floor(at / columns));
  const top = clamp(Math.floor(first * scale + offsetY) - 1, 0, height - 1);
  return [top, clamp(Math.ceil((last + 1) * scale + offsetY) + 1, top + 1, height)];
}

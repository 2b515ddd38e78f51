import { blend, toLinear } from '../color.js';
import type { Theme } from './theme.js';
import type { WallMap } from '../maps/map.js';
import { clamp } from '../math.js';
import { emptyCoverage, strokeLine, type Coverage } from '../stroke.js';
import type { Camera } from './camera.js';

/** However far a map is scaled down, a pixel with any wall in it shows at least this much wall. */
const FAINTEST_WALL = 0.3;

/** The unlit map as the camera sees it, and how each pixel takes light. It changes only when the camera does. */
export class Backdrop {
  /** Red, green and blue of each pixel, in linear light. */
  readonly unlit: Float32Array;
  /** The pixel whose light each pixel shows. For the face of a wall, that is the floor in front of it. */
  readonly litFrom: Int32Array;
  /** How much of that light it gives back. */
  readonly gloss: Float32Array;

  constructor(map: WallMap, camera: Camera, theme: Theme) {
    const { width, height } = camera.size;
    const lineRadius = clamp(
      0.075 * camera.scale * Math.max(1, Math.max(map.width, map.height) / 400),
      0.5,
      Math.max(1, width / 250),
    );
    const walls = map.cells ? coverCells(map, map.cells, camera) : coverSegments(map.segments, camera, lineRadius);
    const doors = emptyCoverage(camera.size);
    for (const { from, to, closed } of map.doors) {
      strokeLine(doors, camera.toPixel(from), camera.toPixel(to), closed ? 1.2 * lineRadius : -0.2);
    }
    this.unlit = new Float32Array(3 * width * height);
    this.litFrom = new Int32Array(width * height);
    this.gloss = new Float32Array(width * height);

    const faceDepth = map.cells ? clamp(Math.round(0.3 * camera.scale), 1, 24) : Math.ceil(lineRadius) + 1;
    const depths = this.findFloor(walls, map.cells ? 0.99 : 0.2, faceDepth);
    const hasTiles = camera.scale >= 4 && map.dialect !== 'segments';
    const linear = new Map<number, number[]>();
    for (let y = 0, pixel = 0; y < height; y++) {
      const mapY = (y + 0.5 - camera.offsetY) / camera.scale;
      for (let x = 0; x < width; x++, pixel++) {
        const mapX = (x + 0.5 - camera.offsetX) / camera.scale;
        const solid = walls.values[pixel];
        if ((mapX < 0 || mapY < 0 || mapX > map.width || mapY > map.height) && (map.cells || solid === 0)) continue;
        const wall = solid > 0 && map.cells ? FAINTEST_WALL + (1 - FAINTEST_WALL) * solid : solid;
        const face = map.cells ? Math.max(0, 1 - Math.max(0, depths[pixel] - 1) / faceDepth) : 1;
        const tile = hasTiles && (Math.floor(mapX) + Math.floor(mapY)) % 2 === 1 ? theme.tileGloss : theme.floorGloss;
        const color = blend(
          blend(theme.floor, blend(theme.wall, theme.wallEdge, face), wall),
          theme.door,
          doors.values[pixel],
        );
        if (!linear.has(color)) linear.set(color, toLinear(color));
        this.unlit.set(linear.get(color)!, 3 * pixel);
        this.gloss[pixel] =
          (tile * (1 - wall) + theme.faceGloss * wall * face * face) * (1 - 0.8 * doors.values[pixel]);
      }
    }
  }

  /** Spreads out from the floor into the walls, and returns how many pixels deep each one lies. */
  private findFloor({ width, values }: Coverage, solid: number, faceDepth: number): Uint8Array {
    const { litFrom } = this;
    const depths = new Uint8Array(values.length);
    for (let pixel = 0; pixel < values.length; pixel++) {
      litFrom[pixel] = pixel;
      if (values[pixel] >= solid) depths[pixel] = 255;
    }
    const take = (pixel: number, from: number) => {
      if (!(depths[from] < faceDepth && depths[from] + 1 < depths[pixel])) return;
      depths[pixel] = depths[from] + 1;
      litFrom[pixel] = litFrom[from];
    };
    for (let pixel = 0; pixel < values.length; pixel++) {
      if (pixel >= width) take(pixel, pixel - width);
      if (pixel % width > 0) take(pixel, pixel - 1);
    }
    for (let pixel = values.length - 1; pixel >= 0; pixel--) {
      if (pixel + width < values.length) take(pixel, pixel + width);
      if (pixel % width < width - 1) take(pixel, pixel + 1);
    }
    return depths;
  }
}

/** The share of each pixel that solid cells take up. Off the map, all is solid. */
function coverCells(
  { width, height }: WallMap,
  cells: Uint8Array,
  { size, scale, offsetX, offsetY }: Camera,
): Coverage {
  const coverage = emptyCoverage(size);
  for (let y = 0; y < size.height; y++) {
    const top = (y - offsetY) / scale;
    const bottom = (y + 1 - offsetY) / scale;
    for (let x = 0; x < size.width; x++) {
      const left = (x - offsetX) / scale;
      const right = (x + 1 - offsetX) / scale;
      let open = 0;
      for (let row = Math.max(Math.floor(top), 0); row < Math.min(bottom, height); row++) {
        const tall = Math.min(bottom, row + 1) - Math.max(top, row);
        for (let column = Math.max(Math.floor(left), 0); column < Math.min(right, width); column++) {
          if (!cells[row * width + column]) open += tall * (Math.min(right, column + 1) - Math.max(left, column));
        }
      }
      const solid = 1 - open * scale * scale;
      coverage.values[y * size.width + x] = solid < 1e-6 ? 0 : solid;
    }
  }
  return coverage;
}

function coverSegments(segments: ArrayLike<number>, camera: Camera, radius: number): Coverage {
  const coverage = emptyCoverage(camera.size);
  const end = (at: number) => camera.toPixel({ x: segments[at], y: segments[at + 1] });
  for (let at = 0; at < segments.length; at += 4) strokeLine(coverage, end(at), end(at + 2), radius);
  return coverage;
}

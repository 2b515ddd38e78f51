import { linesOf } from '../light/index.js';
import { clamp } from '../math.js';
import { LINEAR, blend, isOnMap, mapX, mapY, toLinear, type Triple, type Viewport } from '../raster/index.js';
import type { World } from '../visibility/index.js';
import type { Theme } from './theme.js';
import { untone } from './tone.js';
import { LineCover, coverCells, findFaces } from './wall-cover.js';

/** However far a map is scaled down, a pixel with any wall in it shows at least this much wall. */
const FAINTEST_WALL = 0.3;
/** Art is mostly darker than the plain floor is glossy, and should glow as much. */
const ART_GLOSS = 1.1;

/** What the floor looks like. */
export interface Floor {
  theme: Theme;
  ambient: number;
  /** Whether every other square is a little darker. */
  hasTiles: boolean;
  /** Linear red, green and blue for each pixel, in place of the theme's floor and walls. */
  art?: Float32Array;
}

/** A map as the camera sees it, and how each pixel takes light. It changes only when the camera or the map does. */
export class Surface {
  /** Red, green and blue of each pixel with no light but the ambient one, and how much of each it gives back. */
  readonly unlit: Float32Array;
  readonly gloss: Float32Array;
  /** The pixel whose light each pixel shows. For the face of a wall, that is the floor in front of it. */
  litFrom: Int32Array | undefined;
  private readonly ambient: Triple;

  /** It starts as bare floor. */
  constructor(
    private readonly world: World,
    private readonly viewport: Viewport,
    private readonly floor: Floor,
  ) {
    this.unlit = new Float32Array(3 * viewport.width * viewport.height);
    this.gloss = new Float32Array(this.unlit.length);
    this.ambient = toLinear(floor.ambient);
    if (floor.art) this.layArt(floor.art);
    else this.layFloor();
  }

  addWalls(showsDoors: boolean): void {
    const { world, viewport, gloss } = this;
    const { theme, art } = this.floor;
    const solids = coverCells(world.cells, viewport);
    const lines = new LineCover(viewport, world).add(linesOf(world));
    const [walls, doors, seeThrough] = [lines.walls.values, lines.doors.values, lines.seeThrough.values];
    const faceDepth = clamp(Math.round(0.3 * viewport.scale), 1, 24);
    const deepest = Math.max(faceDepth, Math.ceil(lines.radius) + 1);
    const { litFrom, depths } = findFaces((pixel) => solids[pixel] >= 0.99 || walls[pixel] >= 0.2, viewport, deepest);
    this.litFrom = litFrom;

    for (let pixel = 0; pixel < solids.length; pixel++) {
      const [solid, line, door, thin] = [solids[pixel], walls[pixel], doors[pixel], seeThrough[pixel]];
      if (solid + line + door + thin === 0 || (line === 0 && !isOnMap(viewport, world, pixel))) continue;
      const face = line > solid ? 1 : Math.max(0, 1 - Math.max(0, depths[pixel] - 1) / faceDepth);
      const wall = Math.max(line, solid && FAINTEST_WALL + (1 - FAINTEST_WALL) * solid);
      if (art) {
        for (let at = 3 * pixel; at < 3 * pixel + 3; at++) {
          gloss[at] *= 1 - solid * (1 - theme.faceGloss * face * Math.sqrt(face));
        }
      } else {
        this.cover(pixel, theme.seeThrough, theme.floorGloss / 2, thin);
        this.cover(pixel, blend(theme.wall, theme.wallEdge, face), theme.faceGloss * face * face, wall);
      }
      if (showsDoors) this.cover(pixel, theme.door, theme.floorGloss / 5, door);
    }
  }

  /** Lays something over a share of a pixel. */
  private cover(pixel: number, color: number, shine: number, share: number): void {
    if (share === 0) return;
    const { unlit, gloss, ambient } = this;
    for (let channel = 0, at = 3 * pixel; channel < 3; channel++, at++) {
      const own = LINEAR[(color >> (16 - 8 * channel)) & 255];
      unlit[at] += share * (own + shine * ambient[channel] - unlit[at]);
      gloss[at] += share * (shine - gloss[at]);
    }
  }

  private layFloor(): void {
    const { unlit, gloss, ambient, world, viewport } = this;
    const { width, height, scale } = viewport;
    const { theme, hasTiles } = this.floor;
    const own = toLinear(theme.floor);
    const oddGloss = hasTiles && scale >= 4 ? theme.tileGloss : theme.floorGloss;
    for (let y = 0; y < height; y++) {
      const down = mapY(viewport, y + 0.5);
      for (let x = 0; x < width && down >= 0 && down <= world.height; x++) {
        const across = mapX(viewport, x + 0.5);
        if (across < 0 || across > world.width) continue;
        const shine = (across ^ down) & 1 ? oddGloss : theme.floorGloss;
        for (let channel = 0, at = 3 * (y * width + x); channel < 3; channel++, at++) {
          unlit[at] = own[channel] + shine * ambient[channel];
          gloss[at] = shine;
        }
      }
    }
  }

  /** In white ambient light, art shows just as it is. */
  private layArt(art: Float32Array): void {
    const { unlit, gloss, ambient } = this;
    for (let at = 0; at < art.length; at++) {
      unlit[at] = untone(art[at] * ambient[at % 3]);
      gloss[at] = ART_GLOSS * art[at];
    }
  }
}

import { boundsOf, segmentMeetsBox, type Size } from '../geometry/index.js';
import type { TracedLight } from '../light/index.js';
import type { Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import { cratesIn, type Crate } from './crates.js';
import { DRAWN_KINDS, drawnLinesOf, postInset, wallRadius, type DrawnLines } from './drawn-lines.js';
import { LIGHT_UNIT, type LightBuffer } from './light-buffer.js';
import { Surface, type SurfaceStyle } from './surface.js';
import { toneColor } from './tone.js';
import { maxFaceDepth } from './wall-cover.js';

const TILE = 64;
/** The light at which a wall reaches half its maximum brightness. Walls saturate, but the floor goes on to white. */
const HALF_LIT = 0.8;
/** The colour that stone reflects. */
const STONE_RED = 0.4;
const STONE_GREEN = 0.5;
const STONE_BLUE = 0.85;

interface Tile {
  column: number;
  row: number;
  surface: Surface | undefined;
  /** The crates that are drawn in `surface`. */
  crates: Crate[];
}

/**
 * A cache of a map's surface at one scale, in square tiles that are fixed to the map. Scrolling builds only the tiles
 * that come into view, and an edit rebuilds only the tiles that it touches. The camera's offsets must be whole pixels.
 */
export class SurfaceTiles {
  private tiles = new Map<string, Tile>();
  private revision: number;
  private readonly radius: number;
  /** In map units: the greatest distance at which a wall affects a tile. */
  private readonly margin: number;

  /** `hasWalls` is false under fog, where walls are drawn from what was seen. */
  constructor(
    private readonly visibility: Visibility,
    private readonly scale: number,
    size: Size,
    private readonly style: SurfaceStyle,
    private readonly hasWalls: boolean,
  ) {
    this.revision = visibility.revision;
    this.radius = wallRadius({ scale, width: size.width }, visibility);
    this.margin = (maxFaceDepth(scale, this.radius) + 2 * this.radius + 1) / scale;
  }

  /** Writes the lit surface. Under fog it skips pixels where `wanted` is 0, and also fills `remembered`. */
  draw(
    pixels: Int32Array,
    viewport: Viewport,
    light: LightBuffer,
    lights: TracedLight[],
    fog?: { wanted: Uint8Array; remembered: Int32Array },
  ): void {
    const { width, height, offsetX, offsetY } = viewport;
    for (const { column, row, surface } of this.tilesFor(viewport, lights)) {
      const [left, top] = [column * TILE + offsetX, row * TILE + offsetY];
      const [from, to] = [Math.max(0, left), Math.min(width, left + TILE)];
      for (let y = Math.max(0, top); y < Math.min(height, top + TILE); y++) {
        const start = (y - top) * TILE + from - left;
        drawRow(pixels, viewport, light, surface!, start, y, from, to, fog?.wanted);
        fog?.remembered.set(surface!.remembered.subarray(start, start + to - from), y * width + from);
      }
    }
  }

  private tilesFor({ width, height, offsetX, offsetY }: Viewport, lights: TracedLight[]): Tile[] {
    const { visibility, scale } = this;
    const { revision } = this;
    this.revision = visibility.revision;
    const [before, inView] = [this.tiles, [] as Tile[]];
    this.tiles = new Map();
    // Keep a border of tiles outside the view, so that a shaking camera does not rebuild any.
    for (let row = Math.floor(-offsetY / TILE) - 1; (row - 1) * TILE + offsetY < height; row++) {
      for (let column = Math.floor(-offsetX / TILE) - 1; (column - 1) * TILE + offsetX < width; column++) {
        const key = `${column} ${row}`;
        const tile = before.get(key) ?? { column, row, surface: undefined, crates: [] };
        if (this.hasWalls && visibility.wasEdited(this.boundsOf(tile), revision)) tile.surface = undefined;
        this.tiles.set(key, tile);
        const [left, top] = [column * TILE + offsetX, row * TILE + offsetY];
        if (left > -TILE && top > -TILE && left < width && top < height) inView.push(tile);
      }
    }
    if (this.hasWalls) this.placeCrates(inView, { scale, width, height, offsetX, offsetY }, lights);
    const missing = inView.filter(({ surface }) => !surface);
    const lines = this.hasWalls && missing.length > 0 ? this.linesNear(missing) : undefined;
    for (const tile of missing) {
      const patch = { scale, width: TILE, height: TILE, offsetX: -tile.column * TILE, offsetY: -tile.row * TILE };
      tile.surface = new Surface(visibility, patch, this.style);
      if (lines) tile.surface.addWalls(lines.get(tile)!, this.radius, tile.crates);
    }
    return inView;
  }

  /** Invalidates tiles whose crates changed. A crate becomes a room when a light enters it, with no edit to the map. */
  private placeCrates(tiles: Tile[], viewport: Viewport, lights: TracedLight[]): void {
    const all = cratesIn(this.visibility, viewport, lights).map((crate) => ({
      crate,
      box: boundsOf(crate.ends.subarray(crate.start, crate.end)),
    }));
    for (const tile of tiles) {
      const [left, top, right, bottom] = this.boundsOf(tile);
      const crates = all
        .filter(({ box }) => segmentMeetsBox(box, 0, left, top, right, bottom))
        .map(({ crate }) => crate);
      const isKnown = ({ ends, start }: Crate, at: number) => ends === crates[at].ends && start === crates[at].start;
      if (crates.length !== tile.crates.length || !tile.crates.every(isKnown)) tile.surface = undefined;
      tile.crates = crates;
    }
  }

  private boundsOf({ column, row }: Tile): [number, number, number, number] {
    const { margin } = this;
    const side = TILE / this.scale;
    return [column * side - margin, row * side - margin, (column + 1) * side + margin, (row + 1) * side + margin];
  }

  /** Buckets the map's lines by tile, in a single pass. */
  private linesNear(tiles: Tile[]): Map<Tile, DrawnLines> {
    const near = new Map<Tile, DrawnLines>(
      tiles.map((tile) => [tile, { seeThrough: [], walls: [], doors: [], secrets: [] }]),
    );
    const bounds = boundsOf(tiles.flatMap((tile) => this.boundsOf(tile)));
    const all = drawnLinesOf(this.visibility, postInset(this.radius, this.scale), bounds);
    const [side, { margin }] = [TILE / this.scale, this];
    const tilesAlong = (a: number, b: number, axis: number) =>
      [Math.max(Math.min(a, b), bounds[axis]) - margin, Math.min(Math.max(a, b), bounds[axis + 2]) + margin].map(
        (end) => Math.floor(end / side),
      );
    for (const kind of DRAWN_KINDS) {
      for (let at = 0, ends = all[kind]; at < ends.length; at += 4) {
        const [[left, right], [top, bottom]] = [
          tilesAlong(ends[at], ends[at + 2], 0),
          tilesAlong(ends[at + 1], ends[at + 3], 1),
        ];
        for (let row = top; row <= bottom; row++) {
          for (let column = left; column <= right; column++) {
            near
              .get(this.tiles.get(`${column} ${row}`)!)
              ?.[kind].push(ends[at], ends[at + 1], ends[at + 2], ends[at + 3]);
          }
        }
      }
    }
    return near;
  }
}

function drawRow(
  pixels: Int32Array,
  { width, height }: Size,
  { coarse, fine, hasFine, columns }: LightBuffer,
  { values, floorOffsets, faces, tint, sameAsNeighbor }: Surface,
  start: number,
  y: number,
  from: number,
  to: number,
  wanted: Uint8Array | undefined,
): void {
  const blocks = Math.imul(y >> 1, columns);
  for (let x = from, own = start, pixel = y * width + from; x < to; x++, own++, pixel++) {
    if (wanted !== undefined && wanted[pixel] === 0) continue;
    // Most pixels have the same light and surface as the pixel to the left or above, so they are copied.
    const same = wanted === undefined ? sameAsNeighbor[own] & ((x & 1) | ((y & 1) << 1)) : 0;
    if (same !== 0 && hasFine[(blocks + (x >> 1)) | 0] === 0) {
      pixels[pixel] = pixels[(pixel - (same & 1 ? 1 : width)) | 0];
      continue;
    }
    const frontX = floorOffsets === undefined ? x : Math.max(0, Math.min(width - 1, x + floorOffsets[own << 1]));
    const frontY = floorOffsets === undefined ? y : Math.max(0, Math.min(height - 1, y + floorOffsets[(own << 1) | 1]));
    const block = (Math.imul(frontY >> 1, columns) + (frontX >> 1)) | 0;
    let red = coarse[Math.imul(3, block)];
    let green = coarse[(Math.imul(3, block) + 1) | 0];
    let blue = coarse[(Math.imul(3, block) + 2) | 0];
    if (hasFine[block] !== 0) {
      const part = 12 * block + 6 * (frontY & 1) + 3 * (frontX & 1);
      red += fine[part];
      green += fine[part + 1];
      blue += fine[part + 2];
    }
    const at = Math.imul(6, own);
    let r = values[at] + values[(at + 3) | 0] * (red / LIGHT_UNIT);
    let g = values[(at + 1) | 0] + values[(at + 4) | 0] * (green / LIGHT_UNIT);
    let b = values[(at + 2) | 0] + values[(at + 5) | 0] * (blue / LIGHT_UNIT);
    if (faces !== undefined && (red | green | blue) !== 0 && faces[own] !== 0) {
      const max = Math.max(red, green, blue);
      const share = faces[own] / (HALF_LIT * LIGHT_UNIT + max);
      const stone = (1 - tint) * max;
      r += share * (tint * red + STONE_RED * stone);
      g += share * (tint * green + STONE_GREEN * stone);
      b += share * (tint * blue + STONE_BLUE * stone);
    }
    pixels[pixel] = toneColor(r, g, b);
  }
}

// A baked light map for the lamps of a fire; the layout is fire2d's own. Soft light is smooth in open space, so it is
// sampled on a coarse grid. Grid squares that contain a wall are sampled at every pixel, so no light crosses the wall.
// Lamps do not move, so each is baked once, whereas `Renderer` would fill its visibility polygons in every frame.

import { MIN_LIGHT, brightnessAt, discSamples, falloffOf, sampleCount, type Light } from '../light/index.js';
import { clamp } from '../math.js';
import { PolygonFill, project, type Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import { boxOfMap, type RoomWalls } from './room-walls.js';

/** About how many nodes lie along the shorter side of a large picture. */
const NODES = 75;

export class LightGrid {
  /** The distance between nodes in pixels, and the number of nodes in a row. */
  readonly step: number;
  readonly columns: number;
  /** The pixels that are sampled individually: `walls.pixels`, followed by the floor pixels beside them. */
  readonly exact: Int32Array;
  /** The light at each `exact` pixel and then, from index `firstNode`, at each node, row by row. */
  readonly light: Float32Array;
  readonly firstNode: number;
  /** The pixel that each sample is taken at. */
  private readonly samplePixels: Int32Array;
  private readonly cover: Uint8Array;
  private readonly baked = new Map<Light, Float32Array>();
  private readonly fill: PolygonFill;

  constructor(
    private readonly visibility: Visibility,
    private readonly viewport: Viewport,
    private readonly walls: RoomWalls,
  ) {
    const { width, height } = viewport;
    const step = (this.step = Math.max(1, Math.floor(Math.min(width, height) / NODES)));
    const columns = (this.columns = Math.ceil(width / step) + 1);
    const { left, top, right, bottom } = boxOfMap(visibility, viewport);
    const nodes = new Int32Array(columns * (Math.ceil(height / step) + 1)).map(
      (_, node) =>
        clamp(Math.floor(node / columns) * step, top, bottom - 1) * width +
        clamp((node % columns) * step, left, right - 1),
    );
    const beside = step === 1 ? [] : this.floorBesideWalls();
    this.exact = Int32Array.from(walls.pixels.concat(beside));
    this.firstNode = this.exact.length;
    const samplePixels = (this.samplePixels = new Int32Array(this.firstNode + nodes.length));
    samplePixels.set(walls.litFrom.concat(beside));
    samplePixels.set(nodes, this.firstNode);
    this.cover = new Uint8Array(width * height);
    this.light = new Float32Array(samplePixels.length);
    this.fill = new PolygonFill(viewport);
  }

  /** Sums the lamps into `light`. While baking a new lamp, it yields after each visibility polygon. */
  *gather(lamps: Light[]): Generator<void> {
    for (const lamp of lamps) if (!this.baked.has(lamp)) this.baked.set(lamp, yield* this.bake(lamp));
    this.light.fill(0);
    for (const lamp of lamps) addScaled(this.light, this.baked.get(lamp)!, lamp.intensity!);
  }

  private *bake(lamp: Light): Generator<void, Float32Array> {
    const { visibility, viewport } = this;
    const count = sampleCount(lamp, viewport.scale);
    const polygons: Float64Array[] = [];
    for (const { x, y } of discSamples(lamp, visibility, count)) yield void polygons.push(visibility.polygon(x, y));
    for (const polygon of polygons) this.fill.add(polygon, viewport);
    const { samplePixels, cover } = this;
    const { glosses } = this.walls;
    const { width, scale } = viewport;
    this.fill.raise(cover.fill(0), polygons.length);
    const { x, y } = project(viewport, lamp.x, lamp.y);
    const { perGlow, perRange } = falloffOf(lamp, scale);
    const samples = new Float32Array(samplePixels.length);
    for (let sample = 0; sample < samplePixels.length; sample++) {
      const pixel = samplePixels[sample];
      const distanceSquared = ((pixel % width) + 0.5 - x) ** 2 + (Math.floor(pixel / width) + 0.5 - y) ** 2;
      const gloss = sample < glosses.length ? glosses[sample] : 1;
      samples[sample] = (gloss * cover[pixel] * brightnessAt(distanceSquared, perGlow, perRange, MIN_LIGHT)) / 255;
    }
    return samples;
  }

  /** The floor pixels of every grid square that contains or borders a wall pixel. */
  private floorBesideWalls(): number[] {
    const { step, columns, walls } = this;
    const { width, height } = this.viewport;
    const [squares, isWall] = [new Set<number>(), new Uint8Array(width * height)];
    for (const pixel of walls.pixels) {
      isWall[pixel] = 1;
      const x = pixel % width;
      const y = (pixel - x) / width;
      for (let row = Math.max(0, Math.ceil(y / step) - 1); row * step <= y; row++) {
        for (let column = Math.max(0, Math.ceil(x / step) - 1); column * step <= x; column++) {
          squares.add(row * columns + column);
        }
      }
    }
    const floor: number[] = [];
    for (const square of squares) {
      const [left, top] = [(square % columns) * step, Math.floor(square / columns) * step];
      for (let y = top; y < Math.min(height, top + step); y++) {
        for (let x = left; x < Math.min(width, left + step); x++) if (!isWall[y * width + x]) floor.push(y * width + x);
      }
    }
    return floor;
  }
}

function addScaled(sum: Float32Array, values: Float32Array, by: number): void {
  for (let at = 0; at < sum.length; at++) sum[at] += by * values[at];
}

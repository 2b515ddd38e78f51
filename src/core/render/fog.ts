import type { Illumination, Sighting } from '../light/index.js';
import { PolygonFill, blend, type Viewport } from '../raster/index.js';
import type { World } from '../visibility/index.js';
import type { Surface } from './surface.js';
import type { Theme } from './theme.js';
import { toneColor } from './tone.js';
import { LineCover } from './wall-cover.js';

type Sight = NonNullable<Illumination['fog']>;

/** Memory shows the floor as if in this much cold light, and keeps this share of a wall's colour. */
const DIM_LIGHT = [0.024, 0.029, 0.046];
const DIM_WALL = 0.6;
const FULL = 255;

/** Moves each edge of a polygon outwards. It grows into the corner of a room, and shrinks at any other end. */
const pushedOut = (ends: number[], by: number): number[] =>
  ends.map((value, at) => {
    const first = at & ~3;
    const [dx, dy] = [ends[first + 2] - ends[first], ends[first + 3] - ends[first + 1]];
    const length = Math.hypot(dx, dy) || 1;
    const growth = isRoomCorner(ends, at & 2 ? first : first - 4) ? 1 : -Math.min(1, length / by / 2);
    const along = at & 2 ? growth : -growth;
    return value + (by * (at & 1 ? along * dy - dx : along * dx + dy)) / length;
  });

/** Whether the edge that starts at an index meets the next one, and turns towards the inside there. */
function isRoomCorner(ends: number[], first: number): boolean {
  const [ax, ay, bx, by, cx, cy, dx, dy] = Array.from({ length: 8 }, (_, at) => ends.at((first + at) % ends.length)!);
  return bx === cx && by === cy && (bx - ax) * (dy - cy) > (by - ay) * (dx - cx);
}

/** Sightings as pixels. */
class Layer {
  readonly seen: Uint8Array;
  readonly lines: LineCover;

  constructor(
    private readonly viewport: Viewport,
    private readonly map: World,
    private readonly fill: PolygonFill,
  ) {
    this.seen = new Uint8Array(viewport.width * viewport.height);
    this.lines = new LineCover(viewport, map);
  }

  /** Lines that were where this sighting saw floor have gone since. */
  add(sighting: Sighting, erases: boolean): void {
    const { fill, viewport, lines } = this;
    fill.add(sighting.polygon, viewport);
    if (erases) fill.forEachWhole(Math.ceil(1.2 * lines.radius + 1), (pixel) => lines.erase(pixel));
    fill.raise(this.seen);
    // A solid cell's face lies within the cell.
    const shift = this.map.cells.grid ? lines.radius / viewport.scale : 0;
    lines.add({ ...sighting, walls: pushedOut(sighting.walls, shift) });
  }
}

/**
 * Hides a picture but for what is seen or was. It draws walls from the sightings and not from the map, and a pixel that
 * is only partly seen takes its colour from a neighbour, so that nothing out of sight shows through.
 */
export class Fog {
  private readonly fill: PolygonFill;
  /** For the bare floor in the light, which `draw` reads. */
  readonly lit: Int32Array;
  /** The first `count` of these sightings are in the layer. */
  private past: { layer: Layer; sightings: readonly Sighting[]; count: number } | undefined;

  constructor(
    private readonly map: World,
    private readonly viewport: Viewport,
  ) {
    this.fill = new PolygonFill(viewport);
    this.lit = new Int32Array(viewport.width * viewport.height);
  }

  /** White for what has been seen, on black. */
  drawMask(pixels: Int32Array, sight: Sight): void {
    const [past, now] = this.layers(sight);
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      pixels[pixel] = 0x010101 * Math.max(past.seen[pixel], now.seen[pixel]);
    }
  }

  /** With no theme, no lines are drawn. */
  draw(pixels: Int32Array, sight: Sight, { gloss }: Surface, theme: Theme | undefined, dim: number): void {
    const [past, now] = this.layers(sight);
    const [red, green, blue] = DIM_LIGHT.map((light) => light * dim);
    const dimAt = (pixel: number) =>
      pixel < 0
        ? 0x14161c
        : toneColor(red * gloss[3 * pixel], green * gloss[3 * pixel + 1], blue * gloss[3 * pixel + 2]);
    for (let pixel = 0; pixel < pixels.length; pixel++) {
      let color = 0;
      const known = Math.max(past.seen[pixel], now.seen[pixel]);
      if (known > 0) {
        color = blend(0, dimAt(this.wholeNear(pixel, past.seen[pixel] === known ? past.seen : now.seen)), known / FULL);
      }
      const source = now.seen[pixel] > 0 ? this.wholeNear(pixel, now.seen) : -1;
      if (source >= 0) color = blend(color, brighterOf(color, this.lit[source]), now.seen[pixel] / FULL);
      if (theme && now.seen[pixel] < FULL) color = withLines(color, past.lines, pixel, theme, DIM_WALL);
      pixels[pixel] = theme ? withLines(color, now.lines, pixel, theme, 1) : color;
    }
  }

  private layers({ viewers, explored }: Sight): [Layer, Layer] {
    const empty = () => new Layer(this.viewport, this.map, this.fill);
    if (this.past?.sightings !== explored) this.past = { layer: empty(), sightings: explored, count: 0 };
    const { past } = this;
    while (past.count < explored.length) past.layer.add(explored[past.count++], true);
    const now = empty();
    for (const viewer of viewers) now.add(viewer, false);
    return [past.layer, now];
  }

  /** The pixel itself or one beside it that is seen whole, or -1. */
  private wholeNear(pixel: number, seen: Uint8Array): number {
    if (seen[pixel] === FULL) return pixel;
    const { width } = this.viewport;
    const x = pixel % width;
    for (const [dx, dy] of NEIGHBOURS) {
      if (x + dx >= 0 && x + dx < width && seen[pixel + dx + dy * width] === FULL) return pixel + dx + dy * width;
    }
    return -1;
  }
}

// prettier-ignore
const NEIGHBOURS = [[-1, 0], [1, 0], [0, -1], [0, 1], [-1, -1], [1, -1], [-1, 1], [1, 1]];

const brighterOf = (a: number, b: number): number =>
  Math.max(a & 0xff0000, b & 0xff0000) | Math.max(a & 0xff00, b & 0xff00) | Math.max(a & 0xff, b & 0xff);

function withLines(
  color: number,
  { walls, doors, seeThrough }: LineCover,
  pixel: number,
  theme: Theme,
  strength: number,
): number {
  if (seeThrough.values[pixel] > 0) {
    color = blend(color, blend(0, theme.seeThrough, strength), seeThrough.values[pixel]);
  }
  if (walls.values[pixel] > 0) color = blend(color, blend(0, theme.wallEdge, strength), walls.values[pixel]);
  return doors.values[pixel] > 0 ? blend(color, blend(0, theme.door, strength), doors.values[pixel]) : color;
}

import { Fire, type FireOptions } from '../fire/index.js';
import { finish } from '../generators.js';
import type { Point } from '../geometry/index.js';
import { linesOf } from '../light/index.js';
import { clamp } from '../math.js';
import {
  blend,
  isOnMap,
  mapX,
  mapY,
  shaded,
  type ColorMode,
  type Frame,
  type Image,
  type Viewport,
} from '../raster/index.js';
import { Lighting, LineCover, coverCells } from '../render/index.js';
import { Visibility } from '../visibility/index.js';
import { FireLights } from './fire-lights.js';
import type { Room } from './room.js';

/** The shade of the palette that the light has. */
const GLOW_SHADE = 0.6;

/** A fire in a room, which it lights. */
export class Hearth {
  fire!: Fire;
  private readonly visibility: Visibility;
  private readonly viewport: Viewport;
  /** The colour of each pixel as the back of the room, and as a wall, once it has been needed. */
  private readonly backs: Int32Array;
  private readonly fronts: Int32Array;
  private lighting!: Lighting;
  private fireLights!: FireLights;
  private walls!: Uint8Array;
  private builtRevision = 0;

  constructor(
    private readonly room: Room,
    options: FireOptions,
    private readonly color?: ColorMode,
  ) {
    const { width, height } = options;
    const { scale, offsetX, offsetY } = room.camera;
    this.viewport = { width, height, scale, offsetX, offsetY };
    this.visibility = new Visibility(room.map);
    [this.backs, this.fronts] = [new Int32Array(width * height).fill(-1), new Int32Array(width * height).fill(-1)];
    this.build();
    this.relight(options);
  }

  /** Starts a new fire, as for another style. The walls stay. */
  relight(options: FireOptions): void {
    this.fire = new Fire({ ...options, background: undefined, source: () => this.room.contour, walls: this.walls });
  }

  step(): void {
    this.followEdits();
    this.fire.step();
  }

  isWall({ x, y }: Point): boolean {
    return this.visibility.isSolid(mapX(this.viewport, x), mapY(this.viewport, y));
  }

  /** Builds or removes the cells within `radius` pixels of a pixel, and at least its own. */
  setWall(at: Point, radius: number, isSolid: boolean): void {
    const { viewport } = this;
    const [x, y, reach] = [mapX(viewport, at.x), mapY(viewport, at.y), radius / viewport.scale].map(Math.floor);
    for (let row = y - reach; row <= y + reach; row++) {
      for (let column = x - reach; column <= x + reach; column++) {
        if (this.visibility.world.cells.contains(column, row)) this.visibility.setCell(column, row, isSolid);
      }
    }
  }

  draw(frame: Frame, lag = 0): void {
    finish(this.drawInParts(frame, lag));
  }

  *drawInParts(frame: Frame, lag: number): Generator<void> {
    this.followEdits();
    const { fire, lighting, fireLights } = this;
    const glow = fire.colors[Math.round(GLOW_SHADE * (fire.colors.length - 1))];
    const color = blend(glow, 0xffffff, 0.16);
    lighting.lights = fireLights.follow(fire.heatMap(lag), color);
    yield* lighting.drawInParts(frame, this.viewport);
    const smokeColor = shaded(blend(color, 0x8088a0, 0.7), 0.5 * Math.min(1, fireLights.total));
    fire.drawOver(frame, clamp(0.55 + 0.45 * fireLights.total, 0.3, 1.25), smokeColor);
  }

  private followEdits(): void {
    if (this.visibility.world.revision === this.builtRevision) return;
    this.build();
    this.fire.setWalls(this.walls);
  }

  private build(): void {
    const { visibility, viewport, room } = this;
    const { world } = visibility;
    const [cells, lines] = [coverCells(world.cells, viewport), new LineCover(viewport, world).add(linesOf(world))];
    const cover = cells.map((solid, pixel) =>
      Math.max(solid, lines.walls.values[pixel], Number(lines.doors.values[pixel] > 0.5)),
    );
    this.walls = Uint8Array.from(cover, (share, pixel) => Number(share > 0.02 || !isOnMap(viewport, world, pixel)));
    this.lighting = new Lighting(visibility, {
      art: this.artOf(cover),
      ambient: room.ambient,
      markers: false,
      color: this.color,
    });
    this.fireLights = new FireLights(visibility, room, viewport);
    this.builtRevision = world.revision;
  }

  /** The pixels of the picture that the map covers. */
  private artOf(cover: Float32Array): Image {
    const { viewport, room, backs, fronts, visibility } = this;
    const [width, height] = [visibility.width, visibility.height].map((side) =>
      Math.max(1, Math.round(side * viewport.scale)),
    );
    const data = new Uint8ClampedArray(4 * width * height);
    const view = new DataView(data.buffer);
    for (let y = 0; y < height; y++) {
      for (let x = 0; x < width; x++) {
        const [column, row] = [
          Math.min(x + viewport.offsetX, viewport.width - 1),
          Math.min(y + viewport.offsetY, viewport.height - 1),
        ];
        const at = row * viewport.width + column;
        if (cover[at] < 1 && backs[at] < 0) backs[at] = room.backAt(column + 0.5, row + 0.5);
        if (cover[at] > 0 && fronts[at] < 0) fronts[at] = room.wallAt(column + 0.5, row + 0.5);
        view.setInt32(
          4 * (y * width + x),
          (blend(Math.max(0, backs[at]), Math.max(0, fronts[at]), cover[at]) << 8) | 255,
        );
      }
    }
    return { width, height, data };
  }
}

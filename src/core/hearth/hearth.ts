import { Fire, type FireOptions } from '../fire/index.js';
import { finish } from '../generators.js';
import type { Point } from '../geometry/index.js';
import { clamp } from '../math.js';
import { blend, mapX, mapY, shaded, type ColorMode, type Frame, type Viewport } from '../raster/index.js';
import { Visibility } from '../visibility/index.js';
import { paintBackdrop } from './backdrop.js';
import { greyDimSurfaces } from './few-colors.js';
import { FireLights } from './fire-lights.js';
import { LightGrid } from './light-grid.js';
import { RoomShader } from './room-shader.js';
import { RoomWalls, boxOfMap } from './room-walls.js';
import type { Room } from './room.js';

/** The position in the palette, from 0 to 1, that gives the firelight its colour. */
const GLOW_SHADE = 0.6;

/** A fire in a room, which it lights. */
export class Hearth {
  fire!: Fire;
  private readonly visibility: Visibility;
  private readonly viewport: Viewport;
  private readonly shader: RoomShader;
  /** Each pixel's background colour, and a cache of its wall colour plus 1, where 0 means not yet computed. */
  private readonly backdrop: Int32Array;
  private readonly wallColors: Int32Array;
  private lightGrid!: LightGrid;
  private exactColors!: Int32Array;
  private fireLights!: FireLights;
  private walls!: Uint8Array;
  private builtRevision = 0;

  constructor(
    private readonly room: Room,
    options: FireOptions,
    private readonly colorMode: ColorMode = 'truecolor',
  ) {
    const { width, height } = options;
    const { scale, offsetX, offsetY } = room.camera;
    this.viewport = { width, height, scale, offsetX, offsetY };
    this.visibility = new Visibility(room.map);
    this.shader = new RoomShader(room.ambient);
    const { left, top, right, bottom } = boxOfMap(room.map, this.viewport);
    this.backdrop = paintBackdrop(this.viewport, (x, y) =>
      x > left && x < right && y > top && y < bottom ? room.backAt(x, y) : 0,
    );
    this.wallColors = new Int32Array(width * height);
    this.build();
    this.relight(options);
  }

  /** Replaces the fire, for example to change its style. The walls stay. */
  relight(options: FireOptions): void {
    this.fire = new Fire({ ...options, background: undefined, source: () => this.room.contour, walls: this.walls });
  }

  step(): void {
    this.applyWallEdits();
    this.fire.step();
  }

  isWall({ x, y }: Point): boolean {
    return this.visibility.isSolid(mapX(this.viewport, x), mapY(this.viewport, y));
  }

  /** Makes solid or clears the cell at a pixel, and the square of cells within `radius` pixels of it. */
  setWall(at: Point, radius: number, isSolid: boolean): void {
    const { viewport } = this;
    const [x, y, reach] = [mapX(viewport, at.x), mapY(viewport, at.y), radius / viewport.scale].map(Math.floor);
    for (let row = y - reach; row <= y + reach; row++) {
      for (let column = x - reach; column <= x + reach; column++) {
        if (this.visibility.cells.contains(column, row)) this.visibility.setCell(column, row, isSolid);
      }
    }
  }

  draw(frame: Frame, lag = 0): void {
    finish(this.drawInParts(frame, lag));
  }

  *drawInParts(frame: Frame, lag: number): Generator<void> {
    this.applyWallEdits();
    const { fire, lightGrid, fireLights } = this;
    const glow = fire.colors[Math.round(GLOW_SHADE * (fire.colors.length - 1))];
    const color = blend(glow, 0xffffff, 0.16);
    yield* lightGrid.gather(fireLights.update(fire.heatMap(lag)));
    this.shader.draw(fire.fitting(frame), this.backdrop, this.exactColors, lightGrid, color);
    fire.drawSmoke(frame, shaded(blend(color, 0x8088a0, 0.7), 0.5 * Math.min(1, fireLights.total)));
    if (this.colorMode !== 'truecolor') greyDimSurfaces(frame, this.colorMode);
    fire.drawOver(frame, clamp(0.55 + 0.45 * fireLights.total, 0.3, 1.25));
  }

  private applyWallEdits(): void {
    if (this.visibility.revision === this.builtRevision) return;
    this.build();
    this.fire.setWalls(this.walls);
  }

  private build(): void {
    const { visibility, viewport, room, backdrop, wallColors } = this;
    const walls = new RoomWalls(visibility, viewport);
    this.walls = walls.solid;
    this.lightGrid = new LightGrid(visibility, viewport, walls);
    this.exactColors = this.lightGrid.exact.map((pixel, index) => {
      if (index >= walls.covers.length) return backdrop[pixel];
      wallColors[pixel] ||= 1 + room.wallAt((pixel % viewport.width) + 0.5, Math.floor(pixel / viewport.width) + 0.5);
      return blend(backdrop[pixel], wallColors[pixel] - 1, walls.covers[index]);
    });
    this.fireLights = new FireLights(visibility, room, viewport);
    this.builtRevision = visibility.revision;
  }
}

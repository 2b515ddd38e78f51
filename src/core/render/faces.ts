import { clamp } from '../math.js';
import { boundsOfView, lighten, type Viewport } from '../raster/index.js';
import type { SolidCells } from '../visibility/index.js';
import type { LightMap } from './light-map.js';

/** In cells: how far into a solid cell the light on its face fades. */
export const FACE_DEPTH = 0.6;

/** The faces of the solid cells in view, as lines with the floor on their left, like a polygon's edges. */
export function facesInView(cells: SolidCells, viewport: Viewport): number[] {
  const faces: number[] = [];
  const [left, top, right, bottom] = boundsOfView(viewport).map((edge, at) =>
    clamp(Math.floor(edge) + (at < 2 ? -1 : 1), 0, (at % 2 ? cells.rows : cells.columns) - 1),
  );
  for (let y = top; y <= bottom; y++) {
    for (let x = left; x <= right; x++) {
      if (!cells.has(x, y)) continue;
      if (!cells.has(x, y + 1)) faces.push(x, y + 1, x + 1, y + 1);
      if (!cells.has(x, y - 1)) faces.push(x + 1, y, x, y);
      if (!cells.has(x - 1, y)) faces.push(x, y, x, y + 1);
      if (!cells.has(x + 1, y)) faces.push(x + 1, y + 1, x + 1, y);
    }
  }
  return faces;
}

/** Whether a line runs along the sides of cells, with a solid one behind its middle. */
export function isFace(cells: SolidCells, ax: number, ay: number, bx: number, by: number): boolean {
  const isOnGrid = ax === bx ? ay !== by && ax % 1 === 0 : ay === by && ay % 1 === 0;
  return (
    isOnGrid &&
    cells.has(Math.floor((ax + bx + Math.sign(by - ay)) / 2), Math.floor((ay + by - Math.sign(bx - ax)) / 2))
  );
}

/** Carries the light in front of the faces of solid cells into them, so that a game's wall tiles show. */
export class FaceLighter {
  /** For each pixel of depth, the share of a colour that is left, in 256ths. It falls evenly in linear light. */
  private readonly fades: Int32Array;
  private readonly depth: number;

  constructor(scale: number) {
    const depth = (this.depth = Math.min(Math.round(FACE_DEPTH * scale), 512));
    this.fades = new Int32Array(depth).map((_, deep) => 256 * (1 - deep / depth) ** 0.4);
  }

  /** Lines that are no faces are passed over. */
  light(map: LightMap, viewport: Viewport, cells: SolidCells, lines: number[]): void {
    const { scale, offsetX, offsetY } = viewport;
    for (let at = 0; at < lines.length; at += 4) {
      const [ax, ay, bx, by] = [lines[at], lines[at + 1], lines[at + 2], lines[at + 3]];
      if (!isFace(cells, ax, ay, bx, by)) continue;
      const isLevel = ay === by;
      const inward = isLevel ? -Math.sign(bx - ax) : Math.sign(by - ay);
      const [level, from, to] = isLevel
        ? [ay, Math.min(ax, bx), Math.max(ax, bx)]
        : [ax, Math.min(ay, by), Math.max(ay, by)];
      // In the corner of a room a face goes on behind the other wall, or the corner would stay dark.
      const isSolid = (along: number, out: number) =>
        isLevel ? cells.has(along, Math.floor(level + out)) : cells.has(Math.floor(level + out), along);
      const [before, after] = [from - 1, to].map(
        (along) => along % 1 === 0 && isSolid(along, -inward / 2) && isSolid(along, inward / 2),
      );
      const [alongOffset, acrossOffset] = isLevel ? [offsetX, offsetY] : [offsetY, offsetX];
      this.lightFace(
        map,
        isLevel,
        inward,
        level * scale + acrossOffset,
        from * scale + alongOffset,
        to * scale + alongOffset,
        before,
        after,
      );
    }
  }

  /** Its place is in pixels: `level` across it, and `from` and `to` along it. */
  private lightFace(
    { pixels, width, height }: LightMap,
    isLevel: boolean,
    inward: number,
    level: number,
    from: number,
    to: number,
    goesOnBefore: boolean,
    goesOnAfter: boolean,
  ): void {
    const { fades, depth } = this;
    const [length, breadth, alongStep, acrossStep] = isLevel ? [width, height, 1, width] : [height, width, width, 1];
    // The last pixel that is wholly floor.
    const front = inward > 0 ? Math.floor(level + 1e-6) - 1 : Math.ceil(level - 1e-6);
    const [first, last] = [Math.max(0, Math.ceil(from - 1e-6)), Math.min(length, Math.floor(to + 1e-6)) - 1];
    if (front < 0 || front >= breadth || first > last) return;
    const [black, inwardStep] = [pixels[0] & 0xff000000, inward * acrossStep];
    const deepest = Math.min(depth, inward > 0 ? breadth - 1 - front : front);
    const end = Math.min(length, goesOnAfter ? last + 1 + depth : Math.round(to));
    for (let along = Math.max(0, goesOnBefore ? first - depth : Math.round(from)); along < end; along++) {
      const source = clamp(along, first, last);
      const color = pixels[front * acrossStep + source * alongStep];
      if (color === black) continue;
      const beyond = Math.max(0, Math.abs(along - source) - 1);
      for (let deep = 0, pixel = front * acrossStep + along * alongStep; deep < deepest; deep++) {
        pixel = (pixel + inwardStep) | 0;
        const fade = fades[Math.max(deep, beyond)];
        const faded =
          ((Math.imul(color & 0xff00ff, fade) & 0xff00ff00) | (Math.imul(color & 0xff00, fade) & 0xff0000)) >>> 8;
        pixels[pixel] = pixels[pixel] === black ? black | faded : lighten(pixels[pixel], faded);
      }
    }
  }
}

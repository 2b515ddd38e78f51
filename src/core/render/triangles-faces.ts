import type { Lines } from '../light/index.js';
import type { Viewport } from '../raster/index.js';
import type { SolidCells } from '../visibility/index.js';
import { FACE_DEPTH, isFace } from './faces.js';
import { LEAST_FACE_SCALE } from './renderer.js';
import { FanList } from './triangles-list.js';

/**
 * The quads that carry the light in front of solid cells into them, on the pixels that `FaceLighter` would paint.
 *
 *   vertex:  x  y  sourceX  sourceY  depth
 */
export class FaceQuads {
  readonly list = new FanList(5);
  /** The line in hand: x1, y1, x2, y2. */
  private readonly line = new Float64Array(4);
  // The face in hand, in whole pixels. `front` is the last row or column that is wholly floor.
  private isLevel = false;
  private inward = 0;
  private front = 0;
  private depth = 0;

  constructor(
    private readonly cells: SolidCells,
    private readonly view: Viewport,
  ) {}

  /** Under fog only the faces that have been seen are given. */
  update(seen: Lines | undefined): void {
    this.list.clear();
    if (!this.cells.grid || this.view.scale < LEAST_FACE_SCALE) return;
    this.depth = Math.min(Math.round(FACE_DEPTH * this.view.scale), 512) | 0;
    if (!seen) return this.addCellsInView();
    this.addLines(seen.walls);
    this.addLines(seen.doors);
  }

  private addLines(lines: number[]): void {
    for (let at = 0; at < lines.length; at += 4) {
      if (!isFace(this.cells, lines[at], lines[at + 1], lines[at + 2], lines[at + 3])) continue;
      for (let part = 0; part < 4; part++) this.line[part] = lines[at + part];
      this.addFace();
    }
  }

  private addCellsInView(): void {
    const { cells } = this;
    const { width, height, scale, offsetX, offsetY } = this.view;
    const right = Math.min((width - offsetX) / scale + 1, cells.columns);
    const bottom = Math.min((height - offsetY) / scale + 1, cells.rows);
    const left = Math.min(Math.max(-offsetX / scale - 1, 0), cells.columns) | 0;
    for (let y = Math.min(Math.max(-offsetY / scale - 1, 0), cells.rows) | 0; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (!cells.has(x, y)) continue;
        if (!cells.has(x, y + 1)) this.addSide(x, y + 1, 1, 0);
        if (!cells.has(x, y - 1)) this.addSide(x + 1, y, -1, 0);
        if (!cells.has(x - 1, y)) this.addSide(x, y, 0, 1);
        if (!cells.has(x + 1, y)) this.addSide(x + 1, y + 1, 0, -1);
      }
    }
  }

  private addSide(x: number, y: number, dx: number, dy: number): void {
    const { line } = this;
    line[0] = x;
    line[1] = y;
    line[2] = x + dx;
    line[3] = y + dy;
    this.addFace();
  }

  private addFace(): void {
    const { line, view, depth } = this;
    const isLevel = (this.isLevel = line[1] === line[3]);
    const axis = isLevel ? 0 : 1;
    const inward = (this.inward = line[axis] < line[axis + 2] === isLevel ? -1 : 1);
    const level = line[1 - axis];
    const from = Math.min(line[axis], line[axis + 2]);
    const to = Math.max(line[axis], line[axis + 2]);
    const length = isLevel ? view.width : view.height;
    const across = level * view.scale + (isLevel ? view.offsetY : view.offsetX);
    const start = Math.max(from * view.scale + (isLevel ? view.offsetX : view.offsetY), -1);
    const end = Math.min(to * view.scale + (isLevel ? view.offsetX : view.offsetY), length + 1);
    const front = inward > 0 ? Math.floor(across + 1e-6) - 1 : Math.ceil(across - 1e-6);
    const first = Math.max(0, Math.ceil(start - 1e-6));
    const last = Math.min(length, Math.floor(end + 1e-6)) - 1;
    if (front < 0 || front >= (isLevel ? view.height : view.width) || first > last) return;
    this.front = front | 0;
    const goesOnBefore = Math.floor(from) === from && this.isRoomCorner((from - 1) | 0, level | 0);
    const goesOnAfter = Math.floor(to) === to && this.isRoomCorner(to | 0, level | 0);
    const near = (goesOnBefore ? first : Math.round(start)) | 0;
    const far = (goesOnAfter ? last + 1 : Math.round(end)) | 0;
    this.addQuad(near, far, first | 0, last | 0, 0);
    if (goesOnBefore) this.addQuad(near, near - depth, near, near, depth);
    if (goesOnAfter) this.addQuad(far, far + depth, far - 1, far - 1, depth);
  }

  /** Whether the cells on both sides of the face's line are solid there. */
  private isRoomCorner(along: number, level: number): boolean {
    const { cells } = this;
    return this.isLevel
      ? cells.has(along, level - 1) && cells.has(along, level)
      : cells.has(level - 1, along) && cells.has(level, along);
  }

  /** It takes its light from the pixels `first` to `last`. In a corner it fades along the face too, by `endDepth`. */
  private addQuad(from: number, to: number, first: number, last: number, endDepth: number): void {
    const { list, inward, front, depth } = this;
    const axis = this.isLevel ? 0 : 1;
    const start = list.addFan(4);
    const { vertices } = list;
    for (let corner = 0, at = start; corner < 4; corner++, at += list.stride) {
      const isEnd = corner === 1 || corner === 2;
      const deep = corner < 2 ? 0 : depth;
      vertices[at + axis] = isEnd ? to : from;
      vertices[at + 1 - axis] = front + 0.5 + inward * (deep + 0.5);
      vertices[at + 2 + axis] = isEnd ? last + 1 - INSET : first + INSET;
      vertices[at + 3 - axis] = front + 0.5;
      // It is 0 at the middle of the first pixel.
      vertices[at + 4] = (Math.max(deep, isEnd ? endDepth : 0) - 0.5) / depth;
    }
  }
}

/** In pixels. It keeps a quad's source off the pixels beyond its ends. */
const INSET = 1 / 16;

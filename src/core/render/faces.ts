// Lit faces of solid cells, by fire2d's own method. Light stops at a wall, so the wall's own pixels would be dark. A
// face is a strip just inside the wall, and each of its pixels copies the light of the floor pixel in front of it.
import type { Size } from '../geometry/index.js';
import { clamp } from '../math.js';
import type { Viewport } from '../raster/index.js';
import { SolidCells, type Lines, type Visibility } from '../visibility/index.js';

/** In cells: the depth over which the light on a face fades out. */
export const FACE_DEPTH = 0.6;
/** In pixels per cell. At a smaller scale a light map has no room for faces. */
export const MIN_FACE_SCALE = 2;

/** A side of solid cells that has floor in front of it, in whole pixels. */
export class Face {
  isHorizontal = false;
  /** 1 if the row or column index increases into the wall, or else -1. */
  inward = 0;
  depth = 0;
  /** `front` is the floor row or column next to the face. Its pixels `first` to `last` lie fully along the face. */
  front = 0;
  first = 0;
  last = 0;
  /** The face covers the pixels from `near` up to `far`. */
  near = 0;
  far = 0;
  /** In a concave corner the face extends behind the adjoining wall, or else the corner would stay dark. */
  extendsBefore = false;
  extendsAfter = false;
}

/**
 * Receives `count` pixels of a face, `step` apart and going inward from `pixel`, which show the light of the floor
 * pixel `source`. `aside` is their distance from `source` along the face, which is 0 except at the face's ends.
 */
type FaceRun = (source: number, pixel: number, step: number, count: number, aside: number) => void;

/** Rasterises a face, clipped to a picture. */
export function forEachRun(face: Readonly<Face>, { width, height }: Size, visit: FaceRun): void {
  const { isHorizontal, inward, depth, front, first, last } = face;
  const alongStep = isHorizontal ? 1 : width;
  const acrossStep = isHorizontal ? width : 1;
  const step = inward * acrossStep;
  const count = Math.min(depth, inward > 0 ? (isHorizontal ? height : width) - 1 - front : front);
  const end = Math.min(isHorizontal ? width : height, face.far + (face.extendsAfter ? depth : 0));
  for (let along = Math.max(0, face.near - (face.extendsBefore ? depth : 0)); along < end; along++) {
    const source = clamp(along, first, last);
    const start = front * acrossStep;
    visit(start + source * alongStep, start + along * alongStep + step, step, count, Math.abs(along - source));
  }
}

/** Finds the faces in view. It allocates nothing, so `onFace` is given the same object each time. */
export class FaceScanner {
  private readonly face = new Face();
  /** The current line, with the floor on its left: x1, y1, x2, y2. */
  private readonly line = new Float64Array(4);
  private cells!: SolidCells;
  private isFogged = false;

  constructor(private readonly onFace: (face: Readonly<Face>) => void) {}

  /** Reports the faces of a map's solid cells. Under fog it reports only the faces in `seen`. */
  scan(visibility: Visibility, view: Viewport, seen: Lines | undefined): void {
    if (!visibility.cells.grid || view.scale < MIN_FACE_SCALE) return;
    this.start(visibility.cells, Math.min(Math.round(FACE_DEPTH * view.scale), 512) | 0, seen !== undefined);
    if (!seen) return this.scanCells(view);
    this.scanLines(visibility, seen.walls, view);
    this.scanLines(visibility, seen.doors, view);
  }

  /** Reports the faces of walls of any shape. `mask` is non-zero for wall pixels. */
  scanMask(mask: Uint8Array, { width, height }: Size, depth: number): void {
    this.start(new SolidCells({ width, height }, mask), depth, false);
    this.scanCells({ width, height, scale: 1, offsetX: 0, offsetY: 0 });
  }

  private start(cells: SolidCells, depth: number, isFogged: boolean): void {
    this.cells = cells;
    this.face.depth = depth;
    this.isFogged = isFogged;
  }

  private scanLines(visibility: Visibility, lines: number[], view: Viewport): void {
    const left = -view.offsetX / view.scale;
    const top = -view.offsetY / view.scale;
    const right = left + view.width / view.scale;
    const bottom = top + view.height / view.scale;
    for (let at = 0; at < lines.length; at += 4) {
      if (lines[at] < left ? lines[at + 2] < left : lines[at] > right && lines[at + 2] > right) continue;
      if (lines[at + 1] < top ? lines[at + 3] < top : lines[at + 1] > bottom && lines[at + 3] > bottom) continue;
      for (let part = 0; part < 4; part++) this.line[part] = lines[at + part];
      if (isFace(visibility, this.line)) this.placeLine(view);
    }
  }

  private scanCells(view: Viewport): void {
    const { cells } = this;
    const { width, height, scale, offsetX, offsetY } = view;
    const right = Math.min((width - offsetX) / scale + 1, cells.columns);
    const bottom = Math.min((height - offsetY) / scale + 1, cells.rows);
    const left = Math.min(Math.max(-offsetX / scale - 1, 0), cells.columns) | 0;
    for (let y = Math.min(Math.max(-offsetY / scale - 1, 0), cells.rows) | 0; y < bottom; y++) {
      for (let x = left; x < right; x++) {
        if (!cells.has(x, y)) continue;
        if (!cells.has(x, y - 1)) this.placeSide(view, x + 1, y, -1, 0);
        if (!cells.has(x - 1, y)) this.placeSide(view, x, y, 0, 1);
        if (!cells.has(x, y + 1)) this.placeSide(view, x, y + 1, 1, 0);
        if (!cells.has(x + 1, y)) this.placeSide(view, x + 1, y + 1, 0, -1);
      }
    }
  }

  private placeSide(view: Viewport, x: number, y: number, dx: number, dy: number): void {
    const { line } = this;
    line[0] = x;
    line[1] = y;
    line[2] = x + dx;
    line[3] = y + dy;
    this.placeLine(view);
  }

  private placeLine(view: Viewport): void {
    const { line, face } = this;
    const isHorizontal = (face.isHorizontal = line[1] === line[3]);
    const axis = isHorizontal ? 0 : 1;
    const inward = (face.inward = line[axis] < line[axis + 2] === isHorizontal ? -1 : 1);
    const level = line[1 - axis];
    const from = Math.min(line[axis], line[axis + 2]);
    const to = Math.max(line[axis], line[axis + 2]);
    const length = isHorizontal ? view.width : view.height;
    const across = level * view.scale + (isHorizontal ? view.offsetY : view.offsetX);
    const start = Math.max(from * view.scale + (isHorizontal ? view.offsetX : view.offsetY), -1);
    const end = Math.min(to * view.scale + (isHorizontal ? view.offsetX : view.offsetY), length + 1);
    const front = inward > 0 ? Math.floor(across + 1e-6) - 1 : Math.ceil(across - 1e-6);
    const first = Math.max(0, Math.ceil(start - 1e-6));
    const last = Math.min(length, Math.floor(end + 1e-6)) - 1;
    if (front < 0 || front >= (isHorizontal ? view.height : view.width) || first > last) return;
    face.front = front | 0;
    face.first = first | 0;
    face.last = last | 0;
    face.extendsBefore = Math.floor(from) === from && this.isConcaveCorner((from - 1) | 0, level | 0);
    face.extendsAfter = Math.floor(to) === to && this.isConcaveCorner(to | 0, level | 0);
    face.near = (face.extendsBefore ? first : Math.round(start)) | 0;
    face.far = (face.extendsAfter ? last + 1 : Math.round(end)) | 0;
    this.onFace(face);
  }

  /** Whether the cells on both sides of the face's line are solid at `along`. Fog assumes that the hidden one is. */
  private isConcaveCorner(along: number, level: number): boolean {
    const behind = this.face.inward > 0 ? level : level - 1;
    return this.isSolid(along, behind - this.face.inward) && (this.isFogged || this.isSolid(along, behind));
  }

  private isSolid(along: number, across: number): boolean {
    const { cells } = this;
    return this.face.isHorizontal ? cells.has(along, across) : cells.has(across, along);
  }
}

/**
 * Whether a line lies on a grid line and has a solid cell behind its midpoint. If all the map's walls are cells, the
 * cell is not checked, since it may have been removed while out of sight.
 */
function isFace(visibility: Visibility, line: Float64Array): boolean {
  const ax = line[0];
  const ay = line[1];
  const bx = line[2];
  const by = line[3];
  const isOnGrid = ax === bx ? ay !== by && Math.floor(ax) === ax : ay === by && Math.floor(ay) === ay;
  return (
    isOnGrid &&
    (visibility.hasOnlyCells ||
      visibility.cells.has(
        Math.floor((ax + bx + Math.sign(by - ay)) / 2),
        Math.floor((ay + by - Math.sign(bx - ax)) / 2),
      ))
  );
}

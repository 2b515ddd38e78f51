import { InputError } from '../../errors.js';
import type { Point, Size } from '../../geometry/index.js';
import { checkedSegments } from '../checks.js';
import { cellMap } from '../grid.js';
import { LIMITS, checkGridSize, type WallMap } from '../map.js';
import { OptionError } from '../options.js';
import { edgesOf } from '../shapes.js';
import { boxOf, type Outline } from './outlines.js';

export function checkShapeCount(count: number): void {
  if (count <= LIMITS.segments) return;
  throw new InputError(`the map's shapes have over ${LIMITS.segments} sides together; simplify them`);
}

/** Gathers the walls of a map whose top left cell is at `origin`: whole cells where it can, and segments elsewhere. */
export class WallBuilder {
  private readonly cells: Uint8Array;
  private readonly segments: number[] = [];
  /** For each row, the boxes that start or end there, as left, right and 1 or -1. */
  private readonly changes = new Map<number, number[]>();
  private sides = 0;

  constructor(
    private readonly origin: Point,
    private readonly size: Size,
  ) {
    checkGridSize(size.width, size.height);
    this.cells = new Uint8Array(size.width * size.height);
  }

  addCell(x: number, y: number): void {
    this.cells[this.indexOf(x, y)] = 1;
  }

  /** Rectangles from `addOutlines` are included only after `finish`. */
  readonly isSolid = ({ x, y }: Point): boolean => this.cells[this.indexOf(Math.floor(x), Math.floor(y))] !== 0;

  addOutlines(outlines: Outline[], x = 0, y = 0): void {
    const [dx, dy] = [x - this.origin.x, y - this.origin.y];
    for (const outline of outlines) {
      checkShapeCount((this.sides += outline.points.length));
      const box = boxOf(outline);
      if (box) this.addBox(box[0] + dx, box[1] + dy, box[2] + dx, box[3] + dy);
      for (const [x1, y1, x2, y2] of box ? [] : edgesOf(outline.points, outline.isClosed)) {
        this.segments.push(x1 + dx, y1 + dy, x2 + dx, y2 + dy);
      }
    }
  }

  finish(): WallMap {
    const { cells, segments } = this;
    const { width, height } = this.size;
    // A sweep over a difference array fills all rectangles, so overlaps cost nothing.
    const steps = new Int32Array(width + 1);
    for (let y = 0; y < height && this.changes.size > 0; y++) {
      const changes = this.changes.get(y) ?? [];
      for (let at = 0; at < changes.length; at += 3) {
        steps[changes[at]] += changes[at + 2];
        steps[changes[at + 1]] -= changes[at + 2];
      }
      for (let x = 0, depth = 0; x < width; x++) if ((depth += steps[x]) > 0) cells[y * width + x] = 1;
    }
    if (!cells.includes(0)) {
      throw new OptionError(
        (names) =>
          `walls would fill the whole map; choose another ${names.layer}, or give the walls' tile ids to ${names.walls}`,
      );
    }
    const map = cellMap(cells, width, height, 'tmx');
    return segments.length > 0 ? { ...map, walls: [{ kind: 'solid', segments: checkedSegments(segments) }] } : map;
  }

  private addBox(left: number, top: number, right: number, bottom: number): void {
    const [from, to] = [Math.max(0, left), Math.min(this.size.width, right)];
    if (from >= to || bottom <= 0) return;
    [Math.max(0, top), bottom].forEach((y, isEnd) => {
      if (!this.changes.has(y)) this.changes.set(y, []);
      this.changes.get(y)!.push(from, to, isEnd ? -1 : 1);
    });
  }

  /** Returns -1 off the map. A typed array ignores writes to that index. */
  private indexOf(x: number, y: number): number {
    const { width, height } = this.size;
    x -= this.origin.x;
    y -= this.origin.y;
    return x >= 0 && y >= 0 && x < width && y < height ? y * width + x : -1;
  }
}

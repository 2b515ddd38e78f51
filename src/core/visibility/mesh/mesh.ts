import type { Size } from '../../geometry/index.js';
import type { WallType } from '../../maps/index.js';
import { TRIANGLE, across, next, prev, triangleOf } from './corners.js';
import { coarseToFine } from './order.js';
import { PointLocator } from './point-locator.js';
import { CROSS_ERROR, FIRST_WALL_POINT } from './points.js';
import { FRAME_CORNER, Triangulation } from './triangulation.js';
import { numberWallEnds } from './wall-ends.js';
import { OUTLINE, WallInserter } from './wall-inserter.js';
import { OPAQUE, SIDES, WallTable } from './wall-table.js';

/** Four walls with the box on their left. */
export const sidesOf = (left: number, top: number, right: number, bottom: number): number[] =>
  // prettier-ignore
  [left, top, right, top, right, top, right, bottom, right, bottom, left, bottom, left, bottom, left, top];

/** What a mesh starts with. */
export interface MeshInput extends Size {
  /** x1, y1, x2, y2 of each wall: the sides, the static solid ones, and then one for each of `types`. */
  segments: Float64Array;
  types: WallType[];
  cells: Uint8Array | undefined;
  outline: ArrayLike<number>;
}

/** A constrained Delaunay triangulation of the map, in which every wall is a chain of edges. */
export class Mesh extends Triangulation {
  readonly width: number;
  readonly height: number;
  /** A cross product of points on the map that is further from 0 than this has the right sign. */
  readonly epsilon: number;
  readonly inserter = new WallInserter(this);
  /** How many walls end at each point, not counting the outline of the solid cells. */
  endsAt: Int32Array;
  locator: PointLocator;

  constructor({ width, height, segments, types, cells, outline }: MeshInput) {
    const { points, ends } = numberWallEnds(segments, outline);
    const count = segments.length / 4;
    super(points, new WallTable(points, ends.slice(0, 2 * count)));
    this.width = width;
    this.height = height;
    this.epsilon = 4 * CROSS_ERROR * (width + height) ** 2;
    this.endsAt = new Int32Array(points.count);
    for (let end = 0; end < ends.length; end++) {
      if (this.cornerAt[ends[end]] < 0) ends[end] = ~this.cornerAt[ends[end]];
      if (end < 2 * count) this.endsAt[(this.walls.ends[end] = ends[end])]++;
    }

    const staticWalls = count - types.length;
    this.inserter.shortcuts = new Map();
    coarseToFine(staticWalls, (wall) => this.insertWall(wall));
    this.inserter.shortcuts = undefined;
    coarseToFine(outline.length / 4, (at) =>
      this.inserter.insert(ends[2 * (count + at)], ends[2 * (count + at) + 1], OUTLINE),
    );
    coarseToFine(types.length, (at) => {
      this.walls.setType(staticWalls + at, types[at]);
      this.insertWall(staticWalls + at);
    });
    this.markOpenTriangles(cells);
    this.locator = new PointLocator(this, this);
    // Edits add few points, so the tables grow in smaller steps from here on.
    this.growth = 1.1;
  }

  contains(point: number): boolean {
    const x = this.points.xy[2 * point];
    const y = this.points.xy[2 * point + 1];
    return x >= 0 && y >= 0 && x <= this.width && y <= this.height;
  }

  isOpen(corner: number): boolean {
    return this.open[triangleOf(corner)] === 1;
  }

  /** The opacity, from the LIGHT point, of the walls on the edge that the corner faces. */
  opacityAt(corner: number): number {
    return this.walls.seeThrough > 0 && this.isInTheOpen(corner)
      ? this.walls.opacityOfStack(this.stackAt(corner))
      : OPAQUE;
  }

  /** The index of the cell that holds the centroid of a corner's triangle, or -1 if that is off the map. */
  cellAt(corner: number): number {
    const { pointAt, points, width, height } = this;
    const { xy } = points;
    const a = pointAt[corner];
    const b = pointAt[next(corner)];
    const c = pointAt[prev(corner)];
    const x = (xy[2 * a] + xy[2 * b] + xy[2 * c]) / 3;
    const y = (xy[2 * a + 1] + xy[2 * b + 1] + xy[2 * c + 1]) / 3;
    if (x < 0 || y < 0 || x > width || y > height) return -1;
    // Rounding can put the centroid of a sliver into the cell beside it.
    if (points.areFixedPoint || Math.min(Math.abs(x - Math.round(x)), Math.abs(y - Math.round(y))) > 1e-9) {
      return Math.floor(y) * Math.ceil(width) + Math.floor(x);
    }
    const [column, row] = points.cellOfMean(a, b, c);
    return row * Math.ceil(width) + column;
  }

  insertWall(wall: number): void {
    const start = this.walls.ends[2 * wall];
    const end = this.walls.ends[2 * wall + 1];
    if (this.endsAt[start] <= this.endsAt[end]) this.inserter.insert(start, end, wall);
    else this.inserter.insert(end, start, wall);
  }

  private isInTheOpen(edge: number): boolean {
    return this.isOpen(edge) && this.isOpen(across(this, edge));
  }

  private markOpenTriangles(cells: Uint8Array | undefined): void {
    const { pointAt, points, width, height, tableLength } = this;
    const { xy } = points;
    const { ends } = this.walls;
    const outside = new Uint8Array(points.count).fill(1, 0, FIRST_WALL_POINT);
    for (let point = FIRST_WALL_POINT; point < points.count; point++) {
      const isWithin =
        xy[2 * point] > 0 && xy[2 * point + 1] > 0 && xy[2 * point] < width && xy[2 * point + 1] < height;
      if (isWithin && !points.isRounded(point)) continue;
      for (let side = 0; side < SIDES; side++) {
        if (points.orient(ends[2 * side], ends[2 * side + 1], point) < 0) outside[point] = 1;
      }
    }
    for (let corner = FRAME_CORNER; corner < tableLength; corner += TRIANGLE) {
      const a = pointAt[corner];
      const b = pointAt[corner + 1];
      const c = pointAt[corner + 2];
      if (outside[a] | outside[b] | outside[c]) continue;
      if (!cells?.[this.cellAt(corner)]) this.open[triangleOf(corner)] = 1;
    }
  }
}

import { doubled } from '../arrays.js';
import type { Point } from '../geometry/index.js';
import type { Projection } from '../raster/index.js';

/** Indexed triangles. The arrays are longer than what is in use, and are replaced when they must grow. */
export interface TriangleList {
  /** How many numbers each vertex has. The first two are its x and y in pixels. */
  readonly stride: number;
  readonly vertices: Float32Array;
  readonly vertexCount: number;
  /** Three to a triangle. */
  readonly indices: Uint32Array;
  readonly indexCount: number;
}

/** In pixels. A thinner triangle is degenerate: its area is only rounding error. */
const SLIVER = 1e-3;

/** Builds a `TriangleList` from triangle fans. Callers write the vertices, since V8 boxes floating-point arguments. */
export class FanList implements TriangleList {
  vertices = new Float32Array(1 << 10);
  vertexCount = 0;
  indices = new Uint32Array(1 << 10);
  indexCount = 0;

  constructor(readonly stride: number) {}

  clear(): void {
    this.vertexCount = this.indexCount = 0;
  }

  /** Adds a fan around the first of `count` new vertices. Returns their offset in `vertices`. */
  addFan(count: number): number {
    const first = this.vertexCount;
    this.vertexCount += count;
    while (this.vertices.length < this.vertexCount * this.stride) this.vertices = doubled(this.vertices);
    while (this.indices.length < this.indexCount + 3 * count) this.indices = doubled(this.indices);
    const { indices } = this;
    let at = this.indexCount;
    for (let vertex = first + 2; vertex < first + count; vertex++) {
      indices[at++] = first;
      indices[at++] = vertex - 1;
      indices[at++] = vertex;
    }
    this.indexCount = at;
    return first * this.stride;
  }

  /** Adds a polygon that is star-shaped around `apex`. Returns the offset of its vertices. */
  addPolygon(apex: Point, polygon: ArrayLike<number>, camera: Projection): number {
    const { length } = polygon;
    if (length === 0) return this.vertexCount * this.stride;
    const firstIndex = this.indexCount;
    const start = this.addFan((length >> 1) + 2);
    const { vertices, stride } = this;
    const { scale, offsetX, offsetY } = camera;
    vertices[start] = apex.x * scale + offsetX;
    vertices[start + 1] = apex.y * scale + offsetY;
    for (let corner = 0, at = start + stride; corner <= length; corner += 2, at += stride) {
      const from = corner < length ? corner : 0;
      vertices[at] = polygon[from] * scale + offsetX;
      vertices[at + 1] = polygon[from + 1] * scale + offsetY;
    }
    this.flipSlivers(firstIndex);
    return start;
  }

  /**
   * A shadow's edge produces a degenerate triangle in the fan. A GPU's rounding can invert that triangle and light its
   * pixels twice. An edge flip with the neighbour at its far vertex covers the same area without it.
   */
  private flipSlivers(first: number): void {
    const { vertices, indices, indexCount, stride } = this;
    const apex = indices[first];
    for (let at = first; at < indexCount; at += 3) {
      const ax = vertices[indices[at + 1] * stride] - vertices[apex * stride];
      const ay = vertices[indices[at + 1] * stride + 1] - vertices[apex * stride + 1];
      const bx = vertices[indices[at + 2] * stride] - vertices[apex * stride];
      const by = vertices[indices[at + 2] * stride + 1] - vertices[apex * stride + 1];
      const isOutward = ax * ax + ay * ay < bx * bx + by * by;
      const length = isOutward ? Math.abs(bx) + Math.abs(by) : Math.abs(ax) + Math.abs(ay);
      if (ax * bx + ay * by <= 0 || Math.abs(ax * by - ay * bx) > SLIVER * length) continue;
      const beside = isOutward ? (at + 3 < indexCount ? at + 3 : first) : (at > first ? at : indexCount) - 3;
      if (indices[beside] !== apex) continue;
      const near = isOutward ? 1 : 2;
      indices[at] = indices[beside + 3 - near];
      indices[beside + near] = indices[at + near];
    }
  }
}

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

/** Builds a `TriangleList` out of fans. Callers write the vertices themselves, since V8 boxes a fraction that is passed. */
export class FanList implements TriangleList {
  vertices = new Float32Array(1 << 10);
  vertexCount = 0;
  indices = new Uint32Array(1 << 10);
  indexCount = 0;

  constructor(readonly stride: number) {}

  clear(): void {
    this.vertexCount = this.indexCount = 0;
  }

  /** Adds a fan about the first of `count` new vertices, and returns where in `vertices` they start. */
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

  /** Adds the first `length` numbers of a polygon, all of which `apex` sees, and returns as `addFan` does. */
  addPolygon(apex: Point, polygon: ArrayLike<number>, length: number, camera: Projection): number {
    if (length === 0) return this.vertexCount * this.stride;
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
    return start;
  }
}

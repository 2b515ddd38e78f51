// Lit faces of crates, by fire2d's own method: each side is cut into quads that end at the crate's opposite side, and
// each quad shows the light of the floor in front of it.
import type { Size } from '../geometry/index.js';
import type { Illumination } from '../light/index.js';
import type { Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import { CrateScanner, cellSizeOf, type Crate } from './crates.js';
import { FACE_DEPTH, MIN_FACE_SCALE } from './faces.js';
import { FanList } from './triangles-list.js';

/** In pixels. Smaller distances are rounding error. */
const TOLERANCE = 1e-3;

/**
 * Adds the faces of crates to a list, as quads like those of `FaceQuads`, clipped to the crate's shape. Under fog it
 * adds only the intervals that are in sight now, since a crate may have moved since it was last seen.
 */
export class CrateFaces {
  private readonly scanner: CrateScanner;
  private crate!: Readonly<Crate>;
  private view!: Viewport;
  private fog: Illumination['fog'];
  // These fields replace arguments, which V8 would box. The current side, in pixels. The crate lies towards (dy, -dx).
  private x = NaN;
  private y = NaN;
  private dx = NaN;
  private dy = NaN;
  private length = NaN;
  private depth = NaN;
  // The interval of the side that is being added, and the crate's thickness behind each of its ends.
  private from = NaN;
  private to = NaN;
  private thickFrom = NaN;
  private thickTo = NaN;
  /** A segment in the side's coordinates: the distance along the side and the depth, for its start and then its end. */
  private readonly local = new Float64Array(4);

  constructor(
    private readonly visibility: Visibility,
    private readonly list: FanList,
  ) {
    this.scanner = new CrateScanner(visibility, (crate) => this.addCrate(crate));
  }

  add(view: Viewport, lights: Illumination['lights'], fog: Illumination['fog']): void {
    const scale = view.scale * cellSizeOf(this.visibility);
    if (scale < MIN_FACE_SCALE) return;
    this.view = view;
    this.fog = fog;
    this.depth = FACE_DEPTH * scale;
    this.scanner.scan(view, lights, fog);
  }

  private addCrate(crate: Readonly<Crate>): void {
    const { view, fog } = this;
    const { ends, start, end, isClockwise } = (this.crate = crate);
    for (let at = start; at < end; at += 4) {
      const first = isClockwise ? at + 2 : at;
      const dx = ends[first ^ 2] - ends[first];
      const dy = ends[(first ^ 2) + 1] - ends[first + 1];
      const length = Math.sqrt(dx * dx + dy * dy);
      if (length === 0) continue;
      this.x = ends[first] * view.scale + view.offsetX;
      this.y = ends[first + 1] * view.scale + view.offsetY;
      this.dx = dx / length;
      this.dy = dy / length;
      this.to = this.length = length * view.scale;
      this.from = 0;
      if (!fog) this.addInterval();
      for (let index = 0; fog && index < fog.viewers.length; index++) {
        const { walls, lit } = fog.viewers[index];
        this.addSeen(walls);
        for (let light = 0; lit && light < lit.length; light++) this.addSeen(lit[light].walls);
      }
    }
  }

  /** Adds the visible parts of the side. A wall seen from inside the crate is reversed, so its interval is empty. */
  private addSeen(walls: ArrayLike<number>): void {
    const { local } = this;
    for (let at = 0; at < walls.length; at += 4) {
      this.toLocal(walls, at);
      if (Math.abs(local[1]) + Math.abs(local[3]) > TOLERANCE) continue;
      this.from = Math.max(local[0], 0);
      this.to = Math.min(local[2], this.length);
      this.addInterval();
    }
  }

  private toLocal(ends: ArrayLike<number>, at: number): void {
    const { local, view, dx, dy } = this;
    for (let end = 0; end < 4; end += 2) {
      const x = ends[at + end] * view.scale + view.offsetX - this.x;
      const y = ends[at + end + 1] * view.scale + view.offsetY - this.y;
      local[end] = x * dx + y * dy;
      local[end + 1] = x * dy - y * dx;
    }
  }

  /** Splits the interval so that each part has a single straight edge behind it, and adds a quad for each part. */
  private addInterval(): void {
    const { local, depth, to: last } = this;
    const { ends, start, end } = this.crate;
    for (; this.from + TOLERANCE < last; this.from = this.to) {
      this.to = last;
      for (let at = start; at < end; at += 4) {
        this.toLocal(ends, at);
        if (local[0] > this.from + TOLERANCE && local[0] < this.to) this.to = local[0];
      }
      if (!this.measureThickness()) continue;
      const share = (depth - this.thickFrom) / (this.thickTo - this.thickFrom);
      if (share < 1 && share * (this.to - this.from) > TOLERANCE) {
        this.to = this.from + share * (this.to - this.from);
        this.thickTo = depth;
      }
      this.addQuad();
    }
  }

  /** Sets the thickness from the nearest side behind the interval. Returns false if there is no such side. */
  private measureThickness(): boolean {
    const { local, from, to } = this;
    const { ends, start, end } = this.crate;
    const middle = (from + to) / 2;
    let nearest = Infinity;
    for (let at = start; at < end; at += 4) {
      this.toLocal(ends, at);
      if (local[0] > middle === local[2] > middle) continue;
      const slope = (local[3] - local[1]) / (local[2] - local[0]);
      const thickness = local[1] + slope * (middle - local[0]);
      if (thickness <= TOLERANCE || thickness >= nearest) continue;
      nearest = thickness;
      this.thickFrom = thickness + slope * (from - middle);
      this.thickTo = thickness + slope * (to - middle);
    }
    return nearest < Infinity;
  }

  private addQuad(): void {
    const { list, x, y, dx, dy, depth, length } = this;
    // A pixel that contains a point this far from the side lies entirely on the floor.
    const clearance = Math.abs(dx) + Math.abs(dy);
    const inset = Math.min(clearance, length / 2);
    const start = list.addFan(4);
    const { vertices } = list;
    for (let corner = 0, at = start; corner < 4; corner++, at += list.stride) {
      const isEnd = corner === 1 || corner === 2;
      const along = isEnd ? this.to : this.from;
      const deep = corner < 2 ? -clearance / 2 : Math.min(isEnd ? this.thickTo : this.thickFrom, depth);
      const source = Math.min(Math.max(along, inset), length - inset);
      vertices[at] = x + along * dx + deep * dy;
      vertices[at + 1] = y + along * dy - deep * dx;
      vertices[at + 2] = x + source * dx - clearance * dy;
      vertices[at + 3] = y + source * dy + clearance * dx;
      vertices[at + 4] = deep / depth;
    }
  }
}

/** Receives a pixel of a face, the floor pixel whose light it shows, and its depth in the face, from about 0 to 1. */
type FacePixel = (pixel: number, source: number, depth: number) => void;

/** Rasterises the faces of the crates in view, as a GPU would. */
export function forEachCratePixel(map: Visibility, view: Viewport, level: Illumination, visit: FacePixel): void {
  const list = new FanList(5);
  new CrateFaces(map, list).add(view, level.lights, level.fog);
  for (let at = 0; at < list.indexCount; at += 3) fillTriangle(list, at, view, visit);
}

function fillTriangle({ vertices, indices, stride }: FanList, at: number, size: Size, visit: FacePixel): void {
  const { width, height } = size;
  const [a, b, c] = [0, 1, 2].map((corner) => vertices.subarray(indices[at + corner] * stride));
  const area = (b[0] - a[0]) * (c[1] - a[1]) - (b[1] - a[1]) * (c[0] - a[0]);
  const [left, top] = [0, 1].map((axis) => Math.max(0, Math.floor(Math.min(a[axis], b[axis], c[axis]))));
  const [right, bottom] = [width, height].map((limit, axis) => Math.min(limit, Math.max(a[axis], b[axis], c[axis])));
  const valueAt = (part: number, u: number, v: number) => a[part] + u * (b[part] - a[part]) + v * (c[part] - a[part]);
  for (let y = top; y < bottom; y++) {
    for (let x = left; x < right; x++) {
      const u = ((x + 0.5 - a[0]) * (c[1] - a[1]) - (y + 0.5 - a[1]) * (c[0] - a[0])) / area;
      const v = ((y + 0.5 - a[1]) * (b[0] - a[0]) - (x + 0.5 - a[0]) * (b[1] - a[1])) / area;
      if (!(u >= -1e-9 && v >= -1e-9 && u + v <= 1 + 1e-9)) continue;
      const sourceX = Math.floor(valueAt(2, u, v));
      const sourceY = Math.floor(valueAt(3, u, v));
      if (sourceX < 0 || sourceY < 0 || sourceX >= width || sourceY >= height) continue;
      visit(y * width + x, sourceY * width + sourceX, valueAt(4, u, v));
    }
  }
}

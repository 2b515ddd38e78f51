import { inRange } from '../errors.js';
import { checkPoint, type Bounds, type Point, type Size } from '../geometry/index.js';
import { clamp } from '../math.js';

const MAX_ZOOM = 4096;

/** Map point p lands on pixel p × scale + offset. */
export interface Projection {
  scale: number;
  offsetX: number;
  offsetY: number;
}

/** A projection onto a picture of some size. */
export type Viewport = Projection & Size;

export const project = ({ scale, offsetX, offsetY }: Projection, x: number, y: number): Point => ({
  x: x * scale + offsetX,
  y: y * scale + offsetY,
});

export const mapX = ({ scale, offsetX }: Projection, pixelX: number): number => (pixelX - offsetX) / scale;
export const mapY = ({ scale, offsetY }: Projection, pixelY: number): number => (pixelY - offsetY) / scale;
export const unproject = (camera: Projection, x: number, y: number): Point => ({
  x: mapX(camera, x),
  y: mapY(camera, y),
});

/** The part of the map in view, with a margin in pixels. */
export function boundsOfView(viewport: Viewport, margin = 0): Bounds {
  const { width, height } = viewport;
  return [
    mapX(viewport, -margin),
    mapY(viewport, -margin),
    mapX(viewport, width + margin),
    mapY(viewport, height + margin),
  ];
}

/** Whether the middle of a pixel, given by its index, lies on the map. */
export function isOnMap(viewport: Viewport, map: Size, pixel: number): boolean {
  const x = mapX(viewport, (pixel % viewport.width) + 0.5);
  const y = mapY(viewport, Math.floor(pixel / viewport.width) + 0.5);
  return x >= 0 && y >= 0 && x <= map.width && y <= map.height;
}

/** Which part of the map a picture shows. It starts with all of it. */
export class Camera implements Projection {
  scale = 1;
  offsetX = 0;
  offsetY = 0;

  constructor(
    private readonly map: Size & { cells?: unknown },
    readonly size: Size,
  ) {
    for (const side of [map?.width, map?.height]) {
      inRange("a map's width and height", side, Number.MIN_VALUE, Number.MAX_VALUE);
    }
    for (const side of [size?.width, size?.height]) inRange("a picture's width and height", side, 0, Number.MAX_VALUE);
    this.showAll();
  }

  /** The largest scale at which the whole map fits. A map of cells rounds it down, if that loses 25% at most. */
  static fit(map: Size & { cells?: unknown }, { width, height }: Size): number {
    const scale = Math.min(width / map.width, height / map.height);
    return map.cells && Math.floor(scale) >= 0.75 * scale ? Math.floor(scale) : scale;
  }

  /** The size in pixels of the whole map, at the scale that `fit` gives. */
  static extentOf(map: Size & { cells?: unknown }, room: Size): Size {
    const scale = Camera.fit(map, room);
    return { width: map.width * scale, height: map.height * scale };
  }

  showAll(): void {
    this.scale = Camera.fit(this.map, this.size);
    this.pan(0, 0);
  }

  toPixel(point: Point): Point {
    const { x, y } = checkPoint('a point', point);
    return project(this, x, y);
  }

  toMap(pixel: Point): Point {
    const { x, y } = checkPoint('a pixel', pixel);
    return unproject(this, x, y);
  }

  /** Moves the view by a distance in pixels, but not off the map. An axis on which the map fits stays centred. */
  pan(dx: number, dy: number): void {
    checkPoint('a pan', { x: dx, y: dy });
    const within = (offset: number, spare: number) =>
      Math.round(spare >= 0 ? spare / 2 - 0.01 : clamp(offset, spare, 0));
    this.offsetX = within(this.offsetX - dx, this.size.width - this.map.width * this.scale);
    this.offsetY = within(this.offsetY - dy, this.size.height - this.map.height * this.scale);
  }

  /** Zooms by `factor`, keeping the map point under the pixel `pivot` in place. */
  zoom(factor: number, pivot: Point): void {
    const fixed = this.toMap(pivot);
    const minScale = Camera.fit(this.map, this.size);
    const wanted = clamp(this.scale * inRange('a zoom', factor, 0, Infinity), minScale, minScale * MAX_ZOOM);
    this.scale = wanted > Math.max(2, minScale) ? Math.max(minScale, Math.round(wanted)) : wanted;
    const moved = this.toPixel(fixed);
    this.pan(moved.x - pivot.x, moved.y - pivot.y);
  }

  /** Pans just enough to keep a map point away from the frame's edges. */
  follow(point: Point): void {
    const { x, y } = this.toPixel(point);
    const { width, height } = this.size;
    this.pan(x - clamp(x, width / 5, 0.8 * width), y - clamp(y, height / 5, 0.8 * height));
  }
}

import type { ExploredArea } from '../../core/light/index.js';
import type { Route } from '../../core/paths/index.js';
import {
  PolygonFill,
  blend,
  luma,
  mapX,
  mapY,
  screen,
  viridis,
  type Camera,
  type Frame,
} from '../../core/raster/index.js';
import { ROUTE_COLOR, THEMES, UNLIT_COLOR, drawBulb, drawLines } from '../../core/render/index.js';
import { CELL, type Grid, type LitFloor } from '../../core/survey/index.js';
import type { Legend } from './margins.js';

/** Recolours each pixel by the cell under its middle. */
function paintCells(
  { pixels, width, height }: Frame,
  camera: Camera,
  { columns, rows }: Grid<unknown>,
  colorOf: (cell: number, old: number) => number,
): void {
  for (let y = 0; y < height; y++) {
    const row = Math.floor(mapY(camera, y + 0.5));
    for (let x = 0; x < width && row >= 0 && row < rows; x++) {
      const column = Math.floor(mapX(camera, x + 0.5));
      if (column >= 0 && column < columns) {
        pixels[y * width + x] = colorOf(row * columns + column, pixels[y * width + x]);
      }
    }
  }
}

/** Draws a heat map of the area visible from each cell. `walls` are the segments to draw over it. */
export function drawExposure(frame: Frame, camera: Camera, exposure: Grid<Float64Array>, walls: number[]): Legend {
  const { values } = exposure;
  const max = values.reduce((a, b) => Math.max(a, b), 0);
  const min = values.reduce((a, b) => (b > 0 ? Math.min(a, b) : a), max);
  const colors = Int32Array.from({ length: 256 }, (_, shade) => viridis(shade / 255));
  // Areas that differ only by rounding are the same.
  const perArea = max - min > 1e-9 * max ? 255 / (max - min) : 0;
  frame.pixels.fill(0);
  paintCells(frame, camera, exposure, (cell) =>
    values[cell] > 0 ? colors[Math.round((values[cell] - min) * perArea)] : THEMES.full.floor,
  );
  drawLines(frame, camera, walls, { color: 0xffffff, opacity: 1, radius: Math.max(0.4, camera.scale / 24) });
  const short = (area: number) => String(area < 10 ? Number(area.toPrecision(2)) : Math.round(area));
  return { text: `area seen ${short(min)}`, scale: { colorAt: viridis, end: short(max) } };
}

export const describeUnlit = ({ unlit, floor, coverage }: LitFloor): string =>
  `unlit: ${unlit} of ${floor} cells, ${Math.ceil(1000 * (1 - coverage) - 1e-9) / 10 + 0}%`;

export function drawUnlit(frame: Frame, camera: Camera, litFloor: LitFloor): Legend {
  paintCells(frame, camera, litFloor, (cell, old) =>
    litFloor.values[cell] === CELL.unlit ? blend(old, UNLIT_COLOR, 0.45) : old,
  );
  return { text: describeUnlit(litFloor) };
}

/** For the game master: dims what the players have not seen, and tints what they have. */
export function drawUnexplored({ pixels, width, height }: Frame, camera: Camera, { regions }: ExploredArea): void {
  const [fill, known] = [new PolygonFill({ width, height }), new Uint8Array(pixels.length)];
  for (const region of regions) {
    fill.addRegion(region, { ...camera, width, height });
    fill.raise(known);
  }
  pixels.forEach((color, pixel) => {
    const unseen = blend(blend(color, 0x010101 * Math.round(luma(color)), 0.6), 0x0c1024, 0.35);
    pixels[pixel] = blend(unseen, screen(color, 0x26301c), known[pixel] / 255);
  });
}

/** A dashed line, between dots at its ends. */
export function drawRoute(frame: Frame, camera: Camera, route: Route): void {
  const radius = Math.max(0.35, Math.min(frame.width / 500, camera.scale / 8));
  const dash = Math.max(3, 9 * radius) / camera.scale;
  const ends: number[] = [];
  for (let along = 0; along < route.length; along += dash) {
    const [from, to] = [route.at(along), route.at(along + (radius < 1 ? 1 : 0.5) * dash)];
    ends.push(from.x, from.y, to.x, to.y);
  }
  if (radius >= 1) drawLines(frame, camera, ends, { color: 0, opacity: 0.6, radius: 1.7 * radius });
  drawLines(frame, camera, ends, { color: ROUTE_COLOR, opacity: 1, radius });
  drawBulb(frame, camera, { ...route.points[0], marker: ROUTE_COLOR });
  drawBulb(frame, camera, route.points.at(-1)!);
}

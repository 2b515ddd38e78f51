import type { WallMap } from '../core/maps/map.js';
import { polygonArea } from '../core/math.js';
import { LIGHT_COLORS, type Light } from '../core/lighting/light.js';
import { toHex } from '../core/color.js';

export interface TracedLight extends Light {
  polygon: Float64Array;
}

export function toJson({ width, height, dialect, passedOver }: WallMap, lights: TracedLight[]): string {
  const report = {
    map: { width, height, dialect, passedOver },
    lights: lights.map(({ x, y, color = LIGHT_COLORS[0], range, direction, fov, polygon }) => ({
      at: [x, y],
      color: toHex(color),
      range,
      direction: direction && toDegrees(direction),
      fov: fov && toDegrees(fov),
      area: polygonArea(polygon),
      polygon: Array.from({ length: polygon.length / 2 }, (_, vertex) => [
        polygon[2 * vertex],
        polygon[2 * vertex + 1],
      ]),
    })),
  };
  return `${JSON.stringify(report)}\n`;
}

const toDegrees = (radians: number): number => Number(((radians * 180) / Math.PI).toPrecision(12));

/** The map with `#` for a wall, `*` for a visible cell, `.` for a hidden one and `@` for a light. */
export function toText(map: WallMap, lights: (Light & { cells: Int32Array })[]): Uint8Array {
  const [columns, rows] = [Math.ceil(map.width), Math.ceil(map.height)];
  const [wall, visible, hidden, source, lineEnd] = Buffer.from('#*.@\n');
  const text = new Uint8Array((columns + 1) * rows).fill(lineEnd);
  const put = (x: number, y: number, mark: number) => (text[y * (columns + 1) + x] = mark);
  for (let y = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++) put(x, y, map.cells?.[y * columns + x] ? wall : hidden);
  }
  for (const { cells } of lights) for (let at = 0; at < cells.length; at += 2) put(cells[at], cells[at + 1], visible);
  for (const { x, y } of lights) put(Math.min(Math.floor(x), columns - 1), Math.min(Math.floor(y), rows - 1), source);
  return text;
}

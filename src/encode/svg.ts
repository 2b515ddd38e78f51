import { toHex } from '../core/color.js';
import { brightnessAt, colorOf, glowRadius } from '../core/lighting/light.js';
import { linesOf } from '../core/lighting/lines.js';
import { THEMES } from '../core/lighting/theme.js';
import type { Size } from '../core/math.js';
import type { World } from '../core/visibility/world.js';
import type { TracedLight } from './light-report.js';

const THEME = THEMES.full;
const LONGER_SIDE = 960;
const GRADIENT_STOPS = [0, 0.04, 0.1, 0.18, 0.3, 0.45, 0.65, 0.85, 1];

/** The lit map in its own coordinates, with each polygon exact. */
export function toSvg(map: World, lights: TracedLight[]): string {
  const { width, height } = map;
  const pixel = Math.max(width, height) / LONGER_SIDE;
  const { grid, columns } = map.cells;
  const { walls, doors, openDoors, seeThrough } = linesOf(map);
  const stroke = (ends: number[], color: number, pixels: number, more = '') =>
    ends.length > 0
      ? `<path d="${lines(ends)}" stroke="${toHex(color)}" stroke-width="${pixels * pixel}"${more}/>`
      : [];
  const size = `width="${Math.ceil(width / pixel - 1e-9)}" height="${Math.ceil(height / pixel - 1e-9)}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" stroke="none">`,
    `<rect width="${width}" height="${height}" fill="${toHex(THEME.floor)}"/>`,
    ...lights.flatMap((light, index) => glow(light, `light-${index + 1}`, map)),
    grid ? `<path d="${solidRuns(grid, columns)}" fill="${toHex(THEME.wallEdge)}" shape-rendering="crispEdges"/>` : [],
    stroke(seeThrough, THEME.seeThrough, 2),
    stroke(walls, THEME.wallEdge, 3, ' stroke-linecap="round"'),
    stroke(doors, THEME.door, 4),
    stroke(openDoors, THEME.door, 4, ' opacity="0.3"'),
    ...lights.map(
      (light) =>
        `<circle cx="${light.x}" cy="${light.y}" r="${5 * pixel}" fill="#fff" stroke="${toHex(colorOf(light))}" stroke-width="${2 * pixel}"/>`,
    ),
    '</svg>\n',
  ]
    .flat()
    .join('\n');
}

function glow(light: TracedLight, id: string, map: Size): string[] {
  const reach = light.range ?? Math.hypot(map.width, map.height);
  const stops = GRADIENT_STOPS.map((offset) => {
    const [perGlow, perRange] = [glowRadius(light, map) ** -2, (light.range ?? Infinity) ** -2];
    const falling = brightnessAt((offset * reach) ** 2, perGlow, perRange, THEME.leastLight / THEME.floorGloss);
    const brightness = THEME.floorGloss * (light.intensity ?? 1) * falling;
    return `<stop offset="${offset}" stop-color="${toHex(colorOf(light))}" stop-opacity="${Math.sqrt(1 - Math.exp(-brightness)).toFixed(3)}"/>`;
  });
  return [
    `<radialGradient id="${id}" gradientUnits="userSpaceOnUse" cx="${light.x}" cy="${light.y}" r="${reach}">${stops.join('')}</radialGradient>`,
    `<polygon points="${light.polygon.join(' ')}" fill="url(#${id})" style="mix-blend-mode:screen"/>`,
  ];
}

function solidRuns(cells: Uint8Array, width: number): string {
  const rows: string[] = [];
  for (let y = 0; y * width < cells.length; y++) {
    const row = cells.subarray(y * width, (y + 1) * width);
    const runs: string[] = [];
    for (let start = row.indexOf(1), end: number; start >= 0; start = row.indexOf(1, end)) {
      end = row.indexOf(0, start);
      if (end < 0) end = width;
      runs.push(`M${start} ${y}H${end}v1H${start}z`);
    }
    rows.push(runs.join(''));
  }
  return rows.join('');
}

function lines(segments: ArrayLike<number>): string {
  const line = (at: number) => `M${segments[at]} ${segments[at + 1]}L${segments[at + 2]} ${segments[at + 3]}`;
  return Array.from({ length: segments.length / 4 }, (_, index) => line(4 * index)).join('');
}

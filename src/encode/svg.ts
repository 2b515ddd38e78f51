import { toHex } from '../core/color.js';
import { brightnessAt, glowRadius } from '../core/lighting/light.js';
import { THEMES } from '../core/lighting/theme.js';
import type { WallMap } from '../core/maps/map.js';
import type { TracedLight } from './light-report.js';

const THEME = THEMES.full;
const LONGER_SIDE = 960;
const GRADIENT_STOPS = [0, 0.04, 0.1, 0.18, 0.3, 0.45, 0.65, 0.85, 1];

/** The lit map in its own coordinates, with each polygon exact. */
export function toSvg(map: WallMap, lights: TracedLight[]): string {
  const { width, height } = map;
  const pixel = Math.max(width, height) / LONGER_SIDE;
  const doors = map.doors.map(({ from, to, closed }) => {
    const line = `x1="${from.x}" y1="${from.y}" x2="${to.x}" y2="${to.y}"`;
    return `<line ${line} stroke="${toHex(THEME.door)}" stroke-width="${4 * pixel}" opacity="${closed ? 1 : 0.3}"/>`;
  });
  const walls = map.cells
    ? `<path d="${solidRuns(map.cells, width)}" fill="${toHex(THEME.wallEdge)}" shape-rendering="crispEdges"/>`
    : `<path d="${lines(map.segments)}" stroke="${toHex(THEME.wallEdge)}" stroke-width="${3 * pixel}" stroke-linecap="round"/>`;
  const size = `width="${Math.ceil(width / pixel - 1e-9)}" height="${Math.ceil(height / pixel - 1e-9)}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="0 0 ${width} ${height}" stroke="none">`,
    `<rect width="${width}" height="${height}" fill="${toHex(THEME.floor)}"/>`,
    ...lights.flatMap((light, index) => glow(light, `light-${index + 1}`, map)),
    walls,
    ...doors,
    ...lights.map(
      ({ x, y, color }) =>
        `<circle cx="${x}" cy="${y}" r="${5 * pixel}" fill="#fff" stroke="${toHex(color)}" stroke-width="${2 * pixel}"/>`,
    ),
    '</svg>\n',
  ].join('\n');
}

function glow(light: TracedLight, id: string, map: WallMap): string[] {
  const reach = light.range ?? Math.hypot(map.width, map.height);
  const stops = GRADIENT_STOPS.map((offset) => {
    const brightness =
      THEME.leastLight +
      THEME.floorGloss *
        light.intensity *
        brightnessAt((offset * reach) ** 2, glowRadius(light, map) ** -2, (light.range ?? Infinity) ** -2);
    return `<stop offset="${offset}" stop-color="${toHex(light.color)}" stop-opacity="${Math.sqrt(1 - Math.exp(-brightness)).toFixed(3)}"/>`;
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

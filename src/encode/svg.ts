import { outlinesOf, type Region, type Size } from '../core/geometry/index.js';
import {
  brightnessAt,
  colorOf,
  falloffOf,
  litFloorInSight,
  nearViewOf,
  type Area,
  type Illumination,
} from '../core/light/index.js';
import { toHex } from '../core/raster/index.js';
import { ROUTE_COLOR, THEMES, UNLIT_COLOR, drawnLinesOf, seenDoorPosts } from '../core/render/index.js';
import { CELL } from '../core/survey/index.js';
import type { Visibility } from '../core/visibility/index.js';
import { listedLights, type Findings } from './light-report.js';

const THEME = THEMES.full;
const REMEMBERED = '#1c2030';
const EXPLORED = '#303c30';
const LIT_FROM_AFAR = '#6a5238';
const LONGER_SIDE = 960;
const GRADIENT_STOPS = [0, 0.04, 0.1, 0.18, 0.3, 0.45, 0.65, 0.85, 1];

/** The lit map in its own coordinates, with each polygon exact. Under fog it has only what was seen, on black. */
export function toSvg(
  map: Visibility,
  level: Illumination,
  { routes = [], crop, markers = true, litFloor, overview }: Findings,
): string {
  const [{ fog }, lights] = [level, listedLights(level)];
  const lit = litFloorInSight(fog?.viewers ?? []);
  const grid = fog ? undefined : map.cells.grid;
  const cells = (runs: string, color: number, more = '') =>
    `<path d="${runs}" fill="${toHex(color)}" shape-rendering="crispEdges"${more}/>`;
  const { x: left = 0, y: top = 0, width, height }: Partial<Area> & Size = crop ?? map;
  const pixel = Math.max(width, height) / LONGER_SIDE;
  const seen = fog?.explored.lines;
  const { walls, doors, secrets, seeThrough } = seen
    ? { ...seen, doors: [...seen.doors, ...seenDoorPosts(map, seen.openDoors, 5 * pixel)], secrets: [] }
    : drawnLinesOf(map, 5 * pixel);
  const stroke = (ends: number[], color: number, pixels: number, more = '') =>
    ends.length > 0
      ? `<path d="${lines(ends)}" stroke="${toHex(color)}" stroke-width="${pixels * pixel}"${more}/>`
      : [];
  const routeSegments = (markers ? routes : []).flatMap(({ points }) =>
    points.slice(1).flatMap(({ x, y }, index) => [points[index].x, points[index].y, x, y]),
  );
  const size = `width="${Math.ceil(width / pixel - 1e-9)}" height="${Math.ceil(height / pixel - 1e-9)}"`;
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" ${size} viewBox="${left} ${top} ${width} ${height}" stroke="none">`,
    `<rect ${crop ? `x="${left}" y="${top}" ` : ''}width="${width}" height="${height}" fill="${fog ? '#000' : toHex(THEME.floor)}"/>`,
    fog ? `<path d="${outlines(fog.explored.regions)}" fill="${REMEMBERED}"/>` : [],
    overview ? `<path d="${outlines(overview.explored.regions)}" fill="${EXPLORED}"/>` : [],
    lit.length > 0 ? `<path d="${outlines(lit)}" fill="${LIT_FROM_AFAR}"/>` : [],
    lights.flatMap((light, index) => glow(light, `light-${index + 1}`, { width, height })),
    grid ? cells(runsOf(grid, map.cells.columns, 1), THEME.wallEdge) : [],
    litFloor ? cells(runsOf(litFloor.values, litFloor.columns, CELL.unlit), UNLIT_COLOR, ' opacity="0.45"') : [],
    stroke(seeThrough, THEME.seeThrough, 2),
    stroke(walls, THEME.wallEdge, 3, ' stroke-linecap="round"'),
    stroke(doors, THEME.door, 4),
    stroke(secrets, THEME.secret, 3, ' stroke-linecap="round"'),
    stroke(routeSegments, ROUTE_COLOR, 3, ` stroke-dasharray="${8 * pixel}"`),
    (markers && !fog ? lights : []).map(
      (light) =>
        `<circle cx="${light.x}" cy="${light.y}" r="${5 * pixel}" fill="#fff" stroke="${toHex(colorOf(light))}" stroke-width="${2 * pixel}"/>`,
    ),
    // A name needs no escaping, since it holds only letters, digits and plain punctuation.
    ((markers && (fog ?? overview)?.viewers) || []).map(({ x, y, name, marker = 0xffffff }) => {
      const paint = `fill="${toHex(marker)}" stroke="#000" stroke-width="${2 * pixel}" paint-order="stroke"`;
      const label = `<text x="${x}" y="${y + 24 * pixel}" font-size="${15 * pixel}" font-family="sans-serif" text-anchor="middle" ${paint}>${name}</text>`;
      return `<circle cx="${x}" cy="${y}" r="${8 * pixel}" ${paint}/>${name ? label : ''}`;
    }),
    '</svg>\n',
  ]
    .flat()
    .join('\n');
}

function glow(light: ReturnType<typeof listedLights>[number], id: string, map: Size): string[] {
  const radius = nearViewOf(light).range ?? Math.hypot(map.width, map.height);
  if (radius === 0) return [];
  const { perGlow, perRange } = falloffOf({ ...light, range: nearViewOf(light).range });
  const stops = GRADIENT_STOPS.map((offset) => {
    const falling = brightnessAt((offset * radius) ** 2, perGlow, perRange, THEME.leastLight / THEME.floorGloss);
    const brightness = THEME.floorGloss * (light.intensity ?? 1) * falling;
    return `<stop offset="${offset}" stop-color="${toHex(colorOf(light))}" stop-opacity="${Math.sqrt(1 - Math.exp(-brightness)).toFixed(3)}"/>`;
  });
  return [
    `<radialGradient id="${id}" gradientUnits="userSpaceOnUse" cx="${light.x}" cy="${light.y}" r="${radius}">${stops.join('')}</radialGradient>`,
    `<polygon points="${light.polygon.join(' ')}" fill="url(#${id})" style="mix-blend-mode:screen"/>`,
  ];
}

function runsOf(cells: Uint8Array, width: number, value: number): string {
  const rows: string[] = [];
  for (let y = 0; y * width < cells.length; y++) {
    const row = cells.subarray(y * width, (y + 1) * width);
    const runs: string[] = [];
    for (let start = row.indexOf(value), end: number; start >= 0; start = row.indexOf(value, end)) {
      end = start;
      while (row[end] === value) end++;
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

/** Joins the regions into one path, so that no seam shows between them. */
const outlines = (regions: Region[]): string =>
  regions
    .flatMap(outlinesOf)
    .map((polygon) => `M${polygon.join(' ')}z`)
    .join('');

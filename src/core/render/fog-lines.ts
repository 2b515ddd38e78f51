import { segmentMeetsBox } from '../geometry/index.js';
import { linesInSight } from '../light/index.js';
import { blend, boundsOfView, lighten, plotSegments, type Frame, type Viewport } from '../raster/index.js';
import { noLines, type Visibility } from '../visibility/index.js';
import { postInset, radiiFor, seenDoorPosts, snapEnds, snapsToPixels, wallRadius } from './drawn-lines.js';
import type { Sight } from './fog.js';
import type { SurfaceStyle } from './surface.js';

/** A remembered wall keeps this fraction of its colour. */
const DIM_WALL = 0.6;
/** In the order of drawing. */
const DOORS = ['openDoors', 'doors'] as const;
const ALL_LINES = ['seeThrough', 'walls', ...DOORS] as const;

/** Under fog, draws walls from what was seen and not from the map. Art shows its own walls, so it gets only doors. */
export function drawSeenLines(
  { pixels }: Frame,
  viewport: Viewport,
  { viewers, explored }: Sight,
  map: Visibility,
  { theme, art }: Pick<SurfaceStyle, 'theme' | 'art'>,
): void {
  const radius = wallRadius(viewport, map);
  const { scale } = viewport;
  const isSnapped = snapsToPixels(radius);
  const radii = radiiFor(radius, isSnapped);
  const [left, top, right, bottom] = boundsOfView(viewport, 3 * radius + 1);
  const colors = { walls: theme.wallEdge, doors: theme.door, openDoors: theme.door, seeThrough: theme.seeThrough };
  // One viewer's walls must not cover the door posts that another sees.
  const [views, inSight] = [linesInSight(viewers), noLines()];
  for (const kind of ALL_LINES) inSight[kind] = inSight[kind].concat(...views.map((view) => view[kind]));
  const all = [explored.lines, inSight];
  if (isSnapped && map.isGrid && !art && scale >= 1) for (const { walls } of all) extendFloor(pixels, viewport, walls);
  for (const lines of all) {
    for (const kind of art ? DOORS : ALL_LINES) {
      const inView = lines[kind].filter((_, at, ends) => segmentMeetsBox(ends, at & ~3, left, top, right, bottom));
      if (inView.length === 0) continue;
      let ends = kind === 'openDoors' ? seenDoorPosts(map, inView, postInset(radius, scale)) : inView;
      // Keep the line of a solid cell's face inside the cell.
      if (kind === 'walls' && map.isGrid) ends = offsetFromFloor(ends, radii.walls / scale);
      const color = lines === explored.lines ? blend(0, colors[kind], DIM_WALL) : colors[kind];
      plotSegments(
        viewport,
        isSnapped ? snapEnds(ends, scale, map) : ends,
        radii[kind === 'openDoors' ? 'doors' : kind],
        (pixel, cover) => (pixels[pixel] = blend(pixels[pixel], color, cover)),
      );
    }
  }
}

/** A pixel snapped to floor is too dark if it is partly wall, so it is brightened to match its floor neighbour. */
function extendFloor(pixels: Int32Array, { width, height, scale, offsetX, offsetY }: Viewport, walls: number[]): void {
  const [sizes, offsets, steps] = [
    [width, height],
    [offsetX, offsetY],
    [1, width],
  ];
  for (let at = 0; at < walls.length; at += 4) {
    const along = Number(walls[at] === walls[at + 2]);
    const across = 1 - along;
    if (walls[at + across] !== walls[at + 2 + across]) continue;
    const from = walls[at + along] * scale + offsets[along];
    const to = walls[at + 2 + along] * scale + offsets[along];
    const edge = walls[at + across] * scale + offsets[across];
    const inward = Math.sign(along ? from - to : to - from);
    const line = Math.floor(edge + inward / 2);
    if (line !== Math.ceil(edge) - 1 || edge % 1 === 0 || line < 1 || line >= sizes[across] - 1) continue;
    const end = Math.min(sizes[along], Math.round(Math.max(from, to)));
    for (let place = Math.max(0, Math.round(Math.min(from, to))); place < end; place++) {
      const pixel = line * steps[across] + place * steps[along];
      pixels[pixel] = lighten(pixels[pixel], pixels[pixel + inward * steps[across]]);
    }
  }
}

/** Offsets each line away from the floor. A line is lengthened at a concave corner, and shortened at any other end. */
function offsetFromFloor(ends: number[], by: number): number[] {
  const starts = new Map<string, number>();
  for (let at = 0; at < ends.length; at += 4) starts.set(`${ends[at]} ${ends[at + 1]}`, at);
  const isConcaveCorner = new Uint8Array(ends.length);
  for (let at = 0; at < ends.length; at += 4) {
    const following = starts.get(`${ends[at + 2]} ${ends[at + 3]}`);
    if (following === undefined) continue;
    const [ax, ay, bx, by, cx, cy] = [...ends.slice(at, at + 4), ends[following + 2], ends[following + 3]];
    if ((bx - ax) * (cy - by) > (by - ay) * (cx - bx)) isConcaveCorner[at + 2] = isConcaveCorner[following] = 1;
  }
  return ends.map((value, at) => {
    const first = at & ~3;
    const [dx, dy] = [ends[first + 2] - ends[first], ends[first + 3] - ends[first + 1]];
    const length = Math.sqrt(dx * dx + dy * dy) || 1;
    const growth = isConcaveCorner[at & ~1] ? 1 : -Math.min(1, length / by / 2);
    const along = at & 2 ? growth : -growth;
    return value + (by * (at & 1 ? along * dy - dx : along * dx + dy)) / length;
  });
}

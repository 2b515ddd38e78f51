import { segmentMeetsBox } from '../geometry/index.js';
import { linesInSight } from '../light/index.js';
import { blend, boundsOfView, plotSegments, type Frame, type Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import type { Sight } from './fog.js';
import type { SurfaceStyle } from './surface.js';
import { penFor, wallRadius } from './wall-cover.js';

/** A remembered wall keeps this share of its colour. */
const DIM_WALL = 0.6;
/** In the order of drawing. */
const DOORS = ['openDoors', 'doors'] as const;
const ALL_LINES = ['seeThrough', 'walls', ...DOORS] as const;

/** Under fog, walls are drawn from what was seen and not from the map. Art has its own, so it gets only the doors. */
export function drawSeenLines(
  { pixels }: Frame,
  viewport: Viewport,
  { viewers, explored }: Sight,
  map: Visibility,
  { theme, art }: Pick<SurfaceStyle, 'theme' | 'art'>,
): void {
  const radius = wallRadius(viewport, map);
  const [left, top, right, bottom] = boundsOfView(viewport, 3 * radius + 1);
  const colors = { walls: theme.wallEdge, doors: theme.door, openDoors: theme.door, seeThrough: theme.seeThrough };
  for (const lines of [explored.lines, ...linesInSight(viewers)]) {
    for (const kind of art ? DOORS : ALL_LINES) {
      const inView = lines[kind].filter((_, at, all) => segmentMeetsBox(all, at & ~3, left, top, right, bottom));
      // A solid cell's face lies within the cell.
      const ends = kind === 'walls' && map.isGrid ? pushedOut(inView, radius / viewport.scale) : inView;
      const color = lines === explored.lines ? blend(0, colors[kind], DIM_WALL) : colors[kind];
      const pen = penFor(kind, radius);
      plotSegments(
        viewport,
        ends,
        pen.radius,
        (pixel, cover) => (pixels[pixel] = blend(pixels[pixel], color, pen.opacity * cover)),
      );
    }
  }
}

/** Moves each line away from the floor. It grows into the corner of a room, and shrinks at any other end. */
function pushedOut(ends: number[], by: number): number[] {
  const starts = new Map<string, number>();
  for (let at = 0; at < ends.length; at += 4) starts.set(`${ends[at]} ${ends[at + 1]}`, at);
  const isRoomCorner = new Uint8Array(ends.length);
  for (let at = 0; at < ends.length; at += 4) {
    const following = starts.get(`${ends[at + 2]} ${ends[at + 3]}`);
    if (following === undefined) continue;
    const [ax, ay, bx, by, cx, cy] = [...ends.slice(at, at + 4), ends[following + 2], ends[following + 3]];
    if ((bx - ax) * (cy - by) > (by - ay) * (cx - bx)) isRoomCorner[at + 2] = isRoomCorner[following] = 1;
  }
  return ends.map((value, at) => {
    const first = at & ~3;
    const [dx, dy] = [ends[first + 2] - ends[first], ends[first + 3] - ends[first + 1]];
    const length = Math.sqrt(dx * dx + dy * dy) || 1;
    const growth = isRoomCorner[at & ~1] ? 1 : -Math.min(1, length / by / 2);
    const along = at & 2 ? growth : -growth;
    return value + (by * (at & 1 ? along * dy - dx : along * dx + dy)) / length;
  });
}

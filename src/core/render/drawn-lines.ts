import { boundsOf, type Bounds, type Size } from '../geometry/index.js';
import { clamp, mix } from '../math.js';
import type { Viewport } from '../raster/index.js';
import { linesOf, type Visibility } from '../visibility/index.js';

/** In the order of drawing. */
export const DRAWN_KINDS = ['seeThrough', 'walls', 'doors', 'secrets'] as const;
/** The walls and doors that a picture shows. Each list is x1, y1, x2, y2… */
export type DrawnLines = Record<(typeof DRAWN_KINDS)[number], number[]>;

/** Half the width of a wall's line, in pixels. */
export function wallRadius({ scale, width }: Pick<Viewport, 'scale' | 'width'>, map: Size): number {
  const units = 0.075 * Math.max(1, Math.max(map.width, map.height) / 400);
  return clamp(units * scale, 0.5, clamp(width / 250, 1, 60));
}

/** A wall this thin would be mostly blur if it were anti-aliased. */
export const snapsToPixels = (wallRadius: number): boolean => wallRadius < 0.75;

/** Half the width of each kind of line, in pixels. */
export const radiiFor = (wallRadius: number, isSnapped: boolean): Record<keyof DrawnLines, number> =>
  isSnapped
    ? { walls: 0.5, doors: 0.5, secrets: 0.5, seeThrough: 0.3 }
    : { walls: wallRadius, doors: 1.5 * wallRadius, secrets: 1.3 * wallRadius, seeThrough: 0.6 * wallRadius };

/** Moves each endpoint to the centre of its pixel. An endpoint on the map's right or bottom edge stays on the map. */
export const snapEnds = (ends: number[], scale: number, { width, height }: Size): number[] =>
  ends.map((value, at) => {
    const isOnEdge = value === (at & 1 ? height : width);
    return (Math.floor(value * scale + (isOnEdge ? -0.5 : 1e-6)) + 0.5) / scale;
  });

/**
 * An open door is drawn as a post at each end, with nothing across the gap. A post reaches `inset` into the gap, or
 * lies in the jamb if `inset` is negative.
 */
function doorPosts(doors: number[], inset: number, isEnd?: (x: number, y: number) => boolean): number[] {
  const posts: number[] = [];
  for (let at = 0; at < doors.length; at += 2) {
    const [x, y, toX, toY] = [doors[at], doors[at + 1], doors[at ^ 2], doors[(at ^ 2) + 1]];
    if (isEnd && !isEnd(x, y)) continue;
    const share = Math.min(inset / (Math.hypot(toX - x, toY - y) || 1), 0.1);
    const tip = [mix(x, toX, share), mix(y, toY, share)];
    posts.push(...(inset < 0 ? tip : [x, y]), ...tip);
  }
  return posts;
}

const isBeyond = ({ from, to }: Visibility['doors'][number], box: Bounds): boolean =>
  Math.max(from.x, to.x) < box[0] ||
  Math.max(from.y, to.y) < box[1] ||
  Math.min(from.x, to.x) > box[2] ||
  Math.min(from.y, to.y) > box[3];

/** Posts for the seen parts of open doors. Only a door's true ends get posts, not points where sight was cut off. */
export function seenDoorPosts({ doors }: Visibility, parts: number[], inset: number): number[] {
  if (parts.length === 0) return parts;
  // The coordinates of seen lines are rounded, so endpoints are compared on a lattice.
  const keyOf = (x: number, y: number) => `${Math.round(4096 * x)} ${Math.round(4096 * y)}`;
  const [left, top, right, bottom] = boundsOf(parts);
  const near = doors.filter((door) => !isBeyond(door, [left - 1, top - 1, right + 1, bottom + 1]));
  const ends = new Set(near.flatMap(({ from, to }) => [keyOf(from.x, from.y), keyOf(to.x, to.y)]));
  return doorPosts(parts, inset, (x, y) => ends.has(keyOf(x, y)));
}

/** In map units. A snapped post goes on the jamb's pixel, since the gap may be only one pixel wide. */
export const postInset = (wallRadius: number, scale: number): number =>
  (snapsToPixels(wallRadius) ? -0.5 : wallRadius) / scale;

/** The lines near a box, without fog. A closed secret door is a wall with three dots on it. */
export function drawnLinesOf(map: Visibility, inset: number, bounds?: Bounds): DrawnLines {
  const { walls, openDoors, seeThrough } = linesOf(map, bounds);
  const lines: DrawnLines = { walls, seeThrough, doors: doorPosts(openDoors, inset), secrets: [] };
  for (const door of map.doors) {
    const { from, to, closed, secret } = door;
    if (!closed || (bounds && isBeyond(door, bounds))) continue;
    (secret ? walls : lines.doors).push(from.x, from.y, to.x, to.y);
    for (const share of secret ? [0.2, 0.5, 0.8] : []) {
      const dot = [mix(from.x, to.x, share), mix(from.y, to.y, share)];
      lines.secrets.push(...dot, ...dot);
    }
  }
  return lines;
}

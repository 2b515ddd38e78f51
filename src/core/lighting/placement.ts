import type { WallMap } from '../maps/map.js';
import { clamp, polygonArea, type Point } from '../math.js';
import type { Visibility } from '../visibility/visibility.js';

/** The centre of the floor cell nearest to a point, found in ever larger squares around it. */
export function nearestFloor({ cells, width, height }: WallMap, { x, y }: Point): Point | undefined {
  if (!cells) return { x, y };
  const column = clamp(Math.floor(x), 0, width - 1);
  const row = clamp(Math.floor(y), 0, height - 1);
  let nearest: Point | undefined;
  let least = Infinity;
  for (let ring = 0; ring < Math.min(least + 1, Math.max(width, height)); ring++) {
    for (let cellY = Math.max(row - ring, 0); cellY <= Math.min(row + ring, height - 1); cellY++) {
      const stride = Math.abs(cellY - row) === ring ? 1 : 2 * ring;
      for (let cellX = column - ring; cellX <= Math.min(column + ring, width - 1); cellX += stride) {
        if (cellX < 0 || cells[cellY * width + cellX]) continue;
        const distance = Math.hypot(cellX + 0.5 - x, cellY + 0.5 - y);
        if (distance < least) [least, nearest] = [distance, { x: cellX + 0.5, y: cellY + 0.5 }];
      }
    }
  }
  return nearest;
}

/** A spot near the middle. It moves off the very middle only for a far wider view, so as not to light a closet. */
export function spotNearMiddle(map: WallMap, visibility: Visibility): Point | undefined {
  const middle = nearestFloor(map, { x: map.width / 2, y: map.height / 2 });
  if (!middle) return undefined;
  const areaFrom = ({ x, y }: Point) => polygonArea(visibility.polygon(x, y));
  let best = middle;
  let most = 4 * areaFrom(middle);
  for (const [across, down] of [
    [0.42, 0.5],
    [0.58, 0.5],
    [0.5, 0.42],
    [0.5, 0.58],
  ]) {
    const spot = nearestFloor(map, { x: across * map.width, y: down * map.height })!;
    const area = areaFrom(spot);
    if (area > most) [best, most] = [spot, area];
  }
  return best;
}

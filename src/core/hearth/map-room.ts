import { InputError } from '../errors.js';
import type { Point } from '../geometry/index.js';
import type { WallMap } from '../maps/index.js';
import { clamp } from '../math.js';
import { Camera, emptyCoverage, project } from '../raster/index.js';
import { bricks, masonryAt } from './masonry.js';
import type { RoomFor } from './room.js';

/** A room made from a map, seen from the side. Each `^` burns. If there is none, the floor burns. */
export function mapRoom(map: WallMap): RoomFor {
  const fires = map.fires ?? floorOf(map);
  if (fires.length === 0) throw new InputError('the map is all walls; leave some room for a fire');
  return (size) => {
    const camera = new Camera(map, size);
    const { scale } = camera;
    const { values: cover } = emptyCoverage(size);
    for (const { x, y } of fires) {
      const from = project(camera, x - 0.5, Math.min(y + 0.5, map.height));
      // The lowest row of pixels that is wholly in the cell.
      const row = clamp(Math.floor(from.y + 1e-6) - 1, 0, size.height - 1) * size.width;
      cover.fill(
        1,
        row + Math.ceil(from.x - 1e-6),
        row + clamp(Math.floor(from.x + scale + 1e-6), Math.ceil(from.x) + 1, size.width),
      );
    }
    const mapHeight = map.height * scale;
    const burning = new Set(fires.map(({ x }) => x)).size * scale;
    const middle = project(camera, fires[fires.length >> 1].x, fires[fires.length >> 1].y - 1);
    const [back, wall] = [
      bricks(mapHeight / 20),
      bricks(Math.max(scale, mapHeight / 16), [0xa8a098, 0xd0c4b4], 0x70685f),
    ];
    return {
      map,
      camera,
      contour: {
        cover,
        style: 'fluid',
        reach: map.fires ? clamp(4 * burning, 0.65 * mapHeight, 1.05 * mapHeight) : 0.62 * mapHeight,
      },
      backAt: (x, y) => masonryAt(back, x - camera.offsetX, y - camera.offsetY, middle.x - x, middle.y - y),
      wallAt: (x, y) => masonryAt(wall, x - camera.offsetX, y - camera.offsetY),
      ambient: 0x24262e,
      brightness: 0.8 * Math.max(1, burning / mapHeight) ** 0.6,
      glow: 0.2 * mapHeight,
    };
  };
}

/** The centres of the floor cells of the largest open region, which is found by flood fill. */
function floorOf({ cells, width, height }: WallMap): Point[] {
  const [columns, rows] = [Math.ceil(width), Math.ceil(height)];
  if (!cells) return columns > 1e4 ? [] : Array.from({ length: columns }, (_, x) => ({ x: x + 0.5, y: height - 0.5 }));
  const isVisited = cells.slice();
  let largest: number[] = [];
  for (let start = 0; start < cells.length; start++) {
    if (isVisited[start]) continue;
    const room = [start];
    isVisited[start] = 1;
    for (const cell of room) {
      for (const next of [
        cell % columns ? cell - 1 : -1,
        (cell + 1) % columns ? cell + 1 : -1,
        cell - columns,
        cell + columns,
      ]) {
        if (isVisited[next] === 0) isVisited[room[room.push(next) - 1]] = 1;
      }
    }
    if (room.length > largest.length) largest = room;
  }
  const lowest = new Map<number, number>();
  for (const cell of largest) {
    lowest.set(cell % columns, Math.max(lowest.get(cell % columns) ?? 0, Math.floor(cell / columns)));
  }
  // The top of a wall that stands on the floor does not count as floor.
  const deepest = Math.max(...lowest.values());
  return [...lowest].flatMap(([x, y]) => (y >= deepest - rows / 8 ? { x: x + 0.5, y: y + 0.5 } : []));
}

import { InputError } from '../errors.js';
import type { Point } from '../geometry/index.js';
import type { WallMap } from '../maps/index.js';
import { clamp } from '../math.js';
import { Camera, emptyCoverage, project } from '../raster/index.js';
import { bricks, masonryAt } from './masonry.js';
import type { RoomFor } from './room.js';

/** A map seen from the side. Each `^` burns or, if there is none, the floor. */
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
    const tall = map.height * scale;
    const burning = new Set(fires.map(({ x }) => x)).size * scale;
    const middle = project(camera, fires[fires.length >> 1].x, fires[fires.length >> 1].y - 1);
    const [back, wall] = [bricks(tall / 20), bricks(Math.max(scale, tall / 16), [0xa8a098, 0xd0c4b4], 0x70685f)];
    return {
      map,
      camera,
      contour: { cover, style: 'fluid', reach: map.fires ? clamp(4 * burning, 0.65 * tall, 1.05 * tall) : 0.62 * tall },
      backAt: (x, y) => masonryAt(back, x - camera.offsetX, y - camera.offsetY, middle.x - x, middle.y - y),
      wallAt: (x, y) => masonryAt(wall, x - camera.offsetX, y - camera.offsetY),
      ambient: 0x24262e,
      brightness: 0.8 * Math.max(1, burning / tall) ** 0.6,
      glow: 0.2 * tall,
    };
  };
}

/** The middles of the lowest cells of the largest room. */
function floorOf({ cells, width, height }: WallMap): Point[] {
  const [columns, rows] = [Math.ceil(width), Math.ceil(height)];
  if (!cells) return columns > 1e4 ? [] : Array.from({ length: columns }, (_, x) => ({ x: x + 0.5, y: height - 0.5 }));
  const isTaken = cells.slice();
  let largest: number[] = [];
  for (let start = 0; start < cells.length; start++) {
    if (isTaken[start]) continue;
    const room = [start];
    isTaken[start] = 1;
    for (const cell of room) {
      for (const next of [
        cell % columns ? cell - 1 : -1,
        (cell + 1) % columns ? cell + 1 : -1,
        cell - columns,
        cell + columns,
      ]) {
        if (isTaken[next] === 0) isTaken[room[room.push(next) - 1]] = 1;
      }
    }
    if (room.length > largest.length) largest = room;
  }
  const lowest = new Map<number, number>();
  for (const cell of largest) {
    lowest.set(cell % columns, Math.max(lowest.get(cell % columns) ?? 0, Math.floor(cell / columns)));
  }
  // The tops of walls that stand on the floor are no floor.
  const deepest = Math.max(...lowest.values());
  return [...lowest].flatMap(([x, y]) => (y >= deepest - rows / 8 ? { x: x + 0.5, y: y + 0.5 } : []));
}

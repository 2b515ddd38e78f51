import { InputError } from '../errors.js';
import { polygonArea, type Point } from '../geometry/index.js';
import type { WallMap } from '../maps/index.js';
import { clamp } from '../math.js';
import { ReachableFloor } from '../paths/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { LIGHT_COLORS, type Light } from '../light/index.js';

/** The centre of the floor cell nearest to a point, found in ever larger squares around it. */
export function nearestFloor({ cells, width, height }: WallMap, { x, y }: Point): Point | undefined {
  if (!cells) return { x, y };
  const column = clamp(Math.floor(x), 0, width - 1);
  const row = clamp(Math.floor(y), 0, height - 1);
  let nearest: Point | undefined;
  let minDistance = Infinity;
  for (let ring = 0; ring < Math.min(minDistance + 1, Math.max(width, height)); ring++) {
    for (let cellY = Math.max(row - ring, 0); cellY <= Math.min(row + ring, height - 1); cellY++) {
      const stride = Math.abs(cellY - row) === ring ? 1 : 2 * ring;
      for (let cellX = column - ring; cellX <= Math.min(column + ring, width - 1); cellX += stride) {
        if (cellX < 0 || cells[cellY * width + cellX]) continue;
        const distance = Math.hypot(cellX + 0.5 - x, cellY + 0.5 - y);
        if (distance < minDistance) [minDistance, nearest] = [distance, { x: cellX + 0.5, y: cellY + 0.5 }];
      }
    }
  }
  return nearest;
}

/** A spot near the map's middle. An off-centre spot wins if it sees over four times the area, which avoids closets. */
function spotNearMiddle(map: WallMap, visibility: Visibility): Point | undefined {
  const floor = map.cells ? undefined : new ReachableFloor(visibility, map.lights ?? []);
  const floorNear = (point: Point) => (floor ? floor.nearest(point) : nearestFloor(map, point));
  const middle = floorNear({ x: map.width / 2, y: map.height / 2 });
  if (!middle) return undefined;
  const areaFrom = ({ x, y }: Point) => polygonArea(visibility.polygon(x, y));
  let best = middle;
  let maxArea = 4 * areaFrom(middle);
  for (const [across, down] of [
    [0.42, 0.5],
    [0.58, 0.5],
    [0.5, 0.42],
    [0.5, 0.58],
  ]) {
    const spot = floorNear({ x: across * map.width, y: down * map.height })!;
    const area = areaFrom(spot);
    if (area > maxArea) [best, maxArea] = [spot, area];
  }
  return best;
}

/** The map's lights, without those that have range 0 or lie in a solid cell or off the map. */
export function mapLights(map: WallMap, visibility: Visibility): Light[] {
  checkLevel(map, visibility);
  return (map.lights ?? []).filter(({ x, y, range }) => range !== 0 && visibility.canSee(x, y, x, y));
}

/** Where someone starts: at the `@`, or on floor near the middle. Undefined if there is no floor. */
export function startingSpot(map: WallMap, visibility: Visibility): Point | undefined {
  checkLevel(map, visibility);
  return map.player ?? spotNearMiddle(map, visibility);
}

function checkLevel(map: WallMap, visibility: Visibility): void {
  checkVisibility('placing a light', visibility);
  if (map?.width !== visibility.width) throw new InputError('give the map first, and then its Visibility');
}

/** The map's own lights or, if it has none, one at the starting spot. Those without a colour get one each. */
export function startingLights(map: WallMap, visibility: Visibility): Light[] {
  const own = mapLights(map, visibility);
  const lights: (Light | undefined)[] = own.length > 0 ? own : [startingSpot(map, visibility)];
  return lights.flatMap((light, index) =>
    light ? { ...light, color: light.color ?? LIGHT_COLORS[index % LIGHT_COLORS.length] } : [],
  );
}

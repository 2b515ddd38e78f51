import { checkPoint, midpoint, squaredDistanceToSegment, type Point } from '../geometry/index.js';
import type { Door } from '../maps/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';

/** The index of the door nearest to a point, and how far off it is. */
export function nearestDoor(visibility: Visibility, point: Point): { door: number; distance: number } | undefined {
  checkVisibility('nearestDoor', visibility);
  return nearestAmong(visibility.doors, checkPoint('the place', point));
}

export function nearestAmong(doors: readonly Door[], { x, y }: Point): ReturnType<typeof nearestDoor> {
  const distances = doors.map(({ from, to }) => squaredDistanceToSegment(from.x - x, from.y - y, to.x - x, to.y - y));
  const door = distances.reduce((best, distance, index) => (distance < distances[best] ? index : best), 0);
  return doors.length > 0 ? { door, distance: Math.sqrt(distances[door]) } : undefined;
}

/** A door's midpoint as X,Y. It always has decimals, since the command line reads whole numbers as a cell. */
export function placeOfDoor({ from, to }: Door): string {
  const { x, y } = midpoint(from, to);
  return [x, y].map((value) => value.toFixed(2).replace(/0$/, '')).join();
}

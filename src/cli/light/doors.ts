import { nearestAmong, placeOfDoor } from '../../core/game/index.js';
import { isWithin, midpoint } from '../../core/geometry/index.js';
import { paceOn } from '../../core/paths/index.js';
import { InputError, nearestDoor, type GameState, type Visibility, type WallMap } from '../../index.js';
import { pointOnMap, type Spot } from './spot.js';

/** How far from a door the given point may be, in units of `paceOn`. It covers the corners of the named cell. */
const REACH = 0.75;

export interface DoorChange {
  spot: Spot;
  closed: boolean;
}

/** Opens and closes doors. Returns a map from each door that it closed to the `--close` argument. */
export function applyDoorChanges(changes: DoorChange[], map: WallMap, game: GameState): Map<number, Spot> {
  const shutBy = new Map<number, Spot>();
  for (const { spot, closed } of changes) {
    const door = doorAt(spot, map, game.visibility);
    if (closed) game.visibility.setDoor(door, true);
    else game.openDoor(door);
    if (closed) shutBy.set(door, spot);
    else shutBy.delete(door);
  }
  return shutBy;
}

/** The players may read the message, so it is the same with and without secret doors. */
function doorAt(spot: Spot, map: WallMap, visibility: Visibility): number {
  const point = pointOnMap(spot, map);
  const nearest = nearestDoor(visibility, point);
  if (nearest && nearest.distance <= REACH * paceOn(visibility)) return nearest.door;
  // A map exported from part of a larger one still lists the doors outside that part.
  const doors = visibility.doors.filter(({ secret, from, to }) => !secret && isWithin(midpoint(from, to), map));
  const plain = nearestAmong(doors, point);
  const advice = plain
    ? `the nearest is at ${placeOfDoor(doors[plain.door])}`
    : `the map shows no doors, so drop ${spot.flag}`;
  throw new InputError(`${spot.flag} ${spot.text} is not at a door; ${advice}`);
}

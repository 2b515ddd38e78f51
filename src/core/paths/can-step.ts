import { checkPoint, type Point } from '../geometry/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { navigatorOn } from './navigator.js';

/** A point on a wall counts as on both sides, so a step is extended at both ends by this fraction of its length. */
const OVERSHOOT = 1e-6;

/** Whether a straight step meets no closed door, and no wall that stops bodies. */
export function canStep(visibility: Visibility, from: Point, to: Point): boolean {
  checkVisibility('canStep', visibility);
  for (const end of [from, to]) checkPoint('each end of a step', end);
  const [dx, dy] = [OVERSHOOT * (to.x - from.x), OVERSHOOT * (to.y - from.y)];
  return navigatorOn(visibility.world).point.isStraight(from.x - dx, from.y - dy, to.x + dx, to.y + dy);
}

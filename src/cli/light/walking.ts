import { DoorError, placeOfDoor } from '../../core/game/index.js';
import { InputError, type GameState, type GroupWalk, type Size } from '../../index.js';
import type { Walker } from './party.js';
import type { Spot } from './spot.js';

export interface WalkPlan {
  speed: number | undefined;
  seconds: number | undefined;
  /** Whether it comes back to its start and goes round again. */
  repeats: boolean;
  isStill: boolean;
  refusesDetours: boolean;
}

/** The fraction by which a walk's speed may be adjusted to make a recording loop seamlessly. */
const SPEED_SLACK = 0.05;

/** `shutBy` maps each door closed in this turn to its `--close` argument. */
export function walkOf(
  { repeats, refusesDetours }: WalkPlan,
  walkers: Walker[],
  game: GameState,
  shutBy: Map<number, Spot>,
): GroupWalk {
  try {
    return game.walk(walkers, { repeats, refusesDetours, keepsClosed: [...shutBy.keys()] });
  } catch (error) {
    if (!(error instanceof DoorError)) throw error;
    const closing = shutBy.get(error.door);
    if (closing) {
      throw new InputError(`--close ${closing.text} shuts a door that --path needs; drop it, or move a waypoint`);
    }
    const place = placeOfDoor(game.visibility.doors[error.door]);
    throw new InputError(`--path needs the door at ${place}, which is locked; add --open ${place}, or move a waypoint`);
  }
}

/** `shown` is the size of what the picture shows. */
export function speedOf(plan: WalkPlan, { length }: GroupWalk, shown: Size): number {
  const { seconds, repeats } = plan;
  let speed = plan.speed ?? ((seconds && length / seconds) || Math.max(shown.width, shown.height) / 6);
  if (repeats && seconds && length > 0) {
    const closing = (Math.max(1, Math.round((speed * seconds) / length)) * length) / seconds;
    if (Math.abs(closing - speed) > SPEED_SLACK * speed) {
      const lap = Number((length / speed).toPrecision(3));
      throw new InputError(
        `at this --speed a round takes ${lap} seconds, so the loop would jump; drop --duration or --speed, or add --no-loop`,
      );
    }
    speed = closing;
  }
  return speed;
}

import { InputError, Route, Walk, type Light, type Point, type Visibility } from '../../index.js';
import type { Walking } from '../../scenes/light/level.js';
import type { Spot } from './spot.js';

export interface WalkPlan {
  waypoints: Spot[];
  speed: number | undefined;
  seconds: number | undefined;
  /** Whether it comes back to its start and goes round again. */
  repeats: boolean;
  isStill: boolean;
}

/** By this much, a walk's speed may change so that a loop closes. */
const SPEED_SLACK = 0.05;

export function walkingOf(plan: WalkPlan, points: Point[], walker: Light, visibility: Visibility): Walking {
  const { seconds, repeats } = plan;
  const route = new Route(repeats ? [...points, points[0]] : points, visibility);
  let speed = plan.speed ?? ((seconds && route.length / seconds) || Math.max(visibility.width, visibility.height) / 6);
  if (repeats && seconds && route.length > 0) {
    const closing = (Math.max(1, Math.round((speed * seconds) / route.length)) * route.length) / seconds;
    if (Math.abs(closing - speed) > SPEED_SLACK * speed) {
      const lap = Number((route.length / speed).toPrecision(3));
      throw new InputError(
        `at this --speed a round takes ${lap} seconds, so the loop would jump; drop --duration or --speed, or add --no-loop`,
      );
    }
    speed = closing;
  }
  return { walk: new Walk(route, { ...walker }, visibility, repeats), walker, speed, isOver: plan.isStill };
}

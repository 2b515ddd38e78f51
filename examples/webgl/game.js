// The rules: reach the jewel without being caught. Nothing here draws.
import { Lighting, Pathfinder, Visibility } from '../../dist/index.js';
import { generateLevel, randomInts } from './level.js';

const RADIUS = 0.3;
export const CRATE_SIZE = 1.1;
/** In cells a second. */
const SPEED = { hero: 4, patrol: 1.5, chase: 4.6 };
const CHASE_SECONDS = 3;
/** A guard sees this far when the hero is lit. Otherwise it sees as far as its lantern shines. */
const LONG_SIGHT = 12;
const [CALM, ALARMED] = [0xfff0b8, 0xff4030];

const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

export class Game {
  /** 'playing', 'caught' or 'won'. */
  state = 'playing';
  time = 0;

  constructor(seed) {
    this.random = randomInts(seed);
    const { map, rooms, field, torches, start } = generateLevel(this.random);
    Object.assign(this, { map, field, torches });
    this.visibility = new Visibility(map);
    this.finder = new Pathfinder(this.visibility, { radius: RADIUS });
    this.hero = { x: start.x, y: start.y, darkvision: 6, heading: 0 };
    this.torch = { x: start.x, y: start.y, range: 6, torch: true, color: 0xffb870, intensity: 1.2 };
    this.jewel = { x: field.x, y: field.y, range: 9, color: 0x50ffc8, intensity: 1.5 };

    // Guards and crates are in the rooms that lie most nearly on the way, but not next to the start.
    const detour = (room) => 1.05 * distance(room, start) + distance(room, field);
    const onTheWay = rooms.filter((room) => distance(room, start) > 16).sort((a, b) => detour(a) - detour(b));
    this.guards = [...onTheWay.slice(0, 22), ...Array(8).fill(field)].map((beat) => {
      const lantern = { range: 7.5, direction: this.random(0, 6), fov: 1.1, glow: 3, intensity: 1.4, color: CALM };
      // It starts below the track of the crates, or one could enclose it.
      return { ...this.spotIn({ ...beat, top: beat.top + 4 }), ...lantern, beat, path: [], chase: 0, wait: 0 };
    });
    this.crates = [start, ...onTheWay.slice(0, 9)].map((room) => ({ room, id: this.visibility.addWalls([]) }));
    this.moveCrates();
    const lights = [this.torch, this.jewel, ...this.guards, ...torches];
    this.lighting = new Lighting(this.visibility, { lights, viewers: [this.hero], unseenLights: true });
  }

  get hasTorch() {
    return this.lighting.lights.includes(this.torch);
  }

  toggleTorch() {
    const { lighting, torch } = this;
    lighting.lights = this.hasTorch ? lighting.lights.filter((light) => light !== torch) : [torch, ...lighting.lights];
  }

  /** `dx` and `dy` give the direction in which the player steers. */
  update(seconds, dx, dy) {
    if (this.state !== 'playing') return;
    const { hero } = this;
    this.time += seconds;
    this.moveCrates();
    const step = (SPEED.hero * seconds) / (Math.hypot(dx, dy) || 1);
    const hit = this.slide(hero, dx * step, dy * step);
    if (hit?.door !== undefined) this.visibility.setDoor(hit.door, false);
    if (dx || dy) hero.heading = turn(hero.heading, Math.atan2(dy, dx), 14 * seconds);
    Object.assign(this.torch, { x: hero.x, y: hero.y });

    const isLit = this.lighting.lightAt(hero.x, hero.y).brightness > 0.25;
    for (const guard of this.guards) this.updateGuard(guard, seconds, isLit);
    if (distance(hero, this.jewel) < 0.8) this.state = 'won';
  }

  updateGuard(guard, seconds, isLit) {
    const { hero } = this;
    const view = { direction: guard.direction, fov: guard.fov, range: isLit ? LONG_SIGHT : guard.range - 1.5 };
    guard.chase -= seconds;
    guard.wait -= seconds;
    // A chasing guard plans four times a second.
    if (guard.chase < CHASE_SECONDS - 0.25 && this.visibility.canSee(guard.x, guard.y, hero.x, hero.y, view)) {
      this.plan(guard, hero);
      Object.assign(guard, { chase: CHASE_SECONDS, wait: 0 });
    }
    guard.color = guard.chase > 0 ? ALARMED : CALM;
    if (distance(guard, hero) < 2 * RADIUS) this.state = 'caught';

    if (guard.wait > 0) {
      guard.direction += 0.6 * seconds;
      this.slide(guard, 0, 0);
    } else if (guard.path.length > 0) {
      this.followPath(guard, seconds);
    } else {
      this.plan(guard, this.spotIn(guard.beat));
      guard.wait = this.random(5, 20) / 10;
    }
  }

  followPath(guard, seconds) {
    const [dx, dy] = [guard.path[0] - guard.x, guard.path[1] - guard.y];
    const share = Math.min(1, (seconds * (guard.chase > 0 ? SPEED.chase : SPEED.patrol)) / Math.hypot(dx, dy) || 1);
    const hit = this.slide(guard, dx * share, dy * share);
    guard.direction = turn(guard.direction, Math.atan2(dy, dx), 5 * seconds);
    // A crate has moved into the way.
    if (hit?.wall !== undefined) guard.path = [];
    else if (share === 1) guard.path.splice(0, 2);
  }

  plan(guard, goal) {
    guard.path = [...(this.finder.path(guard.x, guard.y, goal.x, goal.y, { closest: true }) ?? [])].slice(2);
  }

  slide(body, dx, dy) {
    const { x, y, hit } = this.finder.slide(body.x, body.y, dx, dy);
    Object.assign(body, { x, y });
    return hit;
  }

  spotIn({ left, top, right, bottom }) {
    return this.finder.nearest(this.random(left + 2, right - 2) + 0.5, this.random(top + 2, bottom - 2) + 0.5);
  }

  moveCrates() {
    for (const [index, crate] of this.crates.entries()) {
      const { left, right, top, x } = crate.room;
      crate.x = x + ((right - left) / 2 - 3) * Math.sin(0.4 * this.time + index + 1);
      crate.y = top + 4.8;
      const [x1, y1] = [crate.x - CRATE_SIZE / 2, crate.y - CRATE_SIZE / 2];
      const [x2, y2] = [x1 + CRATE_SIZE, y1 + CRATE_SIZE];
      this.visibility.moveWalls(crate.id, [x1, y1, x2, y1, x2, y1, x2, y2, x2, y2, x1, y2, x1, y2, x1, y1]);
    }
  }
}

/** Turns an angle towards another by at most `max`. */
function turn(from, to, max) {
  const gap = Math.atan2(Math.sin(to - from), Math.cos(to - from));
  return from + Math.max(-max, Math.min(max, gap));
}

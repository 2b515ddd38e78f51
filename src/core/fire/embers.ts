import type { Size } from '../geometry/index.js';
import { Random } from '../random.js';
import type { Obstacles } from './obstacles.js';
import type { BurnerSetup, Controls, MovingAir } from './styles/style.js';

/** In thirtieths of a second. */
export const MAX_EMBER_LIFE = 34;

interface Ember {
  x: number;
  y: number;
  /** How far it moved in the last step, in pixels of the grid. */
  dx: number;
  dy: number;
  /** Its sideways and upward speeds relative to the air, in flame heights per step. */
  drift: number;
  lift: number;
  /** The phase of its wobble. */
  phase: number;
  age: number;
  life: number;
}

/** The fraction of its own lift that an ember keeps when simulated air also carries it. */
const LIFT_IN_AIR = 0.3;
/** The picture height at which an ember fills one pixel. */
const FULL_GLOW_HEIGHT = 400;

/** A particle system of sparks that leave the source, rise faster than the flames, and fade. */
export class Embers {
  private embers: Ember[] = [];
  private readonly random: Random;
  /** New embers per step, at full intensity. */
  private readonly rate: number;

  constructor(
    private readonly setup: BurnerSetup,
    private readonly air: MovingAir | undefined,
  ) {
    const { width, height, fuel, seed } = setup;
    this.random = new Random(~seed);
    this.rate = (0.45 * new Set(fuel.pixels.map((pixel) => pixel % width)).size) / Math.max(fuel.reach, height / 2);
  }

  step(step: number, { intensity, wind }: Controls, obstacles: Obstacles | undefined): void {
    const { random, air } = this;
    const { width, fuel, period, pace } = this.setup;
    random.jumpTo(step % period);
    for (let due = this.rate * intensity * pace * fuel.unrest ** 4 - random.next(); due > 0; due--) {
      const pixel = fuel.pixels[Math.floor(random.next() * fuel.pixels.length)];
      this.embers.push({
        x: pixel % width,
        y: Math.floor(pixel / width),
        dx: 0,
        dy: 0,
        drift: random.between(-0.005, 0.005),
        lift: random.between(0.028, 0.045),
        phase: random.between(0, 7),
        age: 0,
        life: random.between(0.6, 1) * MAX_EMBER_LIFE,
      });
    }
    for (const ember of this.embers) {
      const { x, y, drift, lift } = ember;
      const wobble = 0.008 * Math.sin(ember.phase + 0.3 * (ember.age += pace));
      const airVelocity = air?.velocityAt(x, y);
      ember.dx = pace * fuel.reach * (drift + wobble + (airVelocity ? 0 : wind * lift)) + pace * (airVelocity?.x ?? 0);
      ember.dy = -(pace * fuel.reach * (airVelocity ? LIFT_IN_AIR * lift : lift)) + pace * (airVelocity?.y ?? 0);
      ember.x += ember.dx;
      ember.y += ember.dy;
      if (obstacles?.isClear(x, y, ember.x, ember.y) === false) ember.life = 0;
    }
    this.embers = this.embers.filter(({ age, life, y }) => age < life && y > 0);
  }

  /** In a small picture an ember is less than a pixel, so it is fainter; in a large one it leaves a streak. */
  addHeat(heat: Float32Array, { width, height }: Size, lag: number, obstacles: Obstacles | undefined): void {
    const { zoom } = this.setup;
    // The fluid's colours are bright at a low heat, where those of the other styles are still black.
    const brightness = Math.min(1, height / FULL_GLOW_HEIGHT) ** (this.air ? 1 : 0.5);
    const [streak, thickness] = [Math.ceil(height / 70), this.air ? Math.ceil(height / 600) : 1];
    for (const { dx, dy, age, life, phase, ...at } of this.embers) {
      const glow =
        brightness * ((0.85 + 0.15 * Math.sin(9 * phase + 1.1 * age)) * Math.min(0.8, 1.9 * (1 - age / life)));
      const [x, y] = [this.air ? at.x - lag * dx : at.x, at.y - lag * dy];
      const longer = Math.max(Math.abs(dx), Math.abs(dy)) || 1;
      const [backX, backY] = this.air ? [-dx / longer, -dy / longer] : [0, 1];
      for (let behind = 0; behind < streak; behind++) {
        const [column, row] = [Math.floor(x / zoom + behind * backX), Math.floor(y / zoom + behind * backY)];
        const [endX, endY] = [(column + thickness - 0.5) * zoom, (row + 0.5) * zoom];
        if (column < 0 || column + thickness > width || row < 0 || row >= height) break;
        if (obstacles?.isClear(at.x, at.y, endX, endY) === false) break;
        for (let pixel = row * width + column, end = pixel + thickness; pixel < end; pixel++) {
          heat[pixel] = Math.max(heat[pixel], glow * (1 - behind / streak));
        }
      }
    }
  }
}

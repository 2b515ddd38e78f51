import { Random } from '../random.js';
import type { FlowField } from './flow-field.js';
import type { BurnerSetup, Controls } from './styles/style.js';

/** In steps. */
export const LONGEST_EMBER = 34;

interface Ember {
  x: number;
  y: number;
  /** Speeds, in reaches per step. */
  drift: number;
  lift: number;
  /** The phase of its wobble. */
  twist: number;
  age: number;
  life: number;
}

/** Sparks that leave the source, outrun the flames and fade. */
export class Embers {
  private embers: Ember[] = [];
  private readonly random: Random;
  /** New embers per step, at full intensity. */
  private readonly rate: number;

  constructor(private readonly setup: BurnerSetup) {
    const { grid, fuel, seed } = setup;
    this.random = new Random(~seed);
    this.rate =
      (0.45 * new Set(fuel.pixels.map((pixel) => pixel % grid.width)).size) / Math.max(fuel.reach, grid.height / 2);
  }

  step(step: number, { intensity, wind }: Controls, flow: FlowField | undefined): void {
    const { random } = this;
    const { grid, fuel, period, pace } = this.setup;
    random.jumpTo(step % period);
    for (let due = this.rate * intensity * pace * fuel.unrest ** 4 - random.next(); due > 0; due--) {
      const pixel = fuel.pixels[Math.floor(random.next() * fuel.pixels.length)];
      this.embers.push({
        x: pixel % grid.width,
        y: Math.floor(pixel / grid.width),
        drift: random.between(-0.005, 0.005),
        lift: random.between(0.028, 0.045),
        twist: random.between(0, 7),
        age: 0,
        life: random.between(0.6, 1) * LONGEST_EMBER,
      });
    }
    for (const ember of this.embers) {
      const wobble = 0.008 * Math.sin(ember.twist + 0.3 * (ember.age += pace));
      const { x, y } = ember;
      ember.x += pace * fuel.reach * (ember.drift + wobble + wind * ember.lift);
      ember.y -= pace * fuel.reach * ember.lift;
      if (flow && !flow.isClear(x, y, ember.x, ember.y)) ember.life = 0;
    }
    this.embers = this.embers.filter(({ age, life, y }) => age < life && y > 0);
  }

  forEach(lag: number, visit: (x: number, y: number, heat: number) => void): void {
    for (const { x, y, lift, age, life, twist } of this.embers) {
      const twinkle = 0.85 + 0.15 * Math.sin(9 * twist + 1.1 * age);
      const climb = lift * this.setup.pace * this.setup.fuel.reach;
      visit(x, y + lag * climb, twinkle * Math.min(0.8, 1.9 * (1 - age / life)));
    }
  }
}

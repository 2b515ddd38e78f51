import { Random } from '../random.js';
import type { Controls, Hearth } from './styles/style.js';

/** In steps. */
export const LONGEST_EMBER = 44;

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

  constructor(private readonly hearth: Hearth) {
    const { grid, fuel, seed } = hearth;
    this.random = new Random(~seed);
    this.rate =
      (0.36 * new Set(fuel.pixels.map((pixel) => pixel % grid.width)).size) / Math.max(fuel.reach, grid.height / 2);
  }

  step(step: number, { intensity, wind }: Controls): void {
    const { random } = this;
    const { grid, fuel, period } = this.hearth;
    random.jumpTo(step % period);
    for (let due = this.rate * intensity - random.next(); due > 0; due--) {
      const pixel = fuel.pixels[Math.floor(random.next() * fuel.pixels.length)];
      this.embers.push({
        x: pixel % grid.width,
        y: Math.floor(pixel / grid.width),
        drift: random.between(-0.005, 0.005),
        lift: random.between(0.02, 0.032),
        twist: random.between(0, 7),
        age: 0,
        life: random.between(0.6, 1) * LONGEST_EMBER,
      });
    }
    for (const ember of this.embers) {
      const wobble = 0.008 * Math.sin(ember.twist + 0.23 * ember.age++);
      ember.x += fuel.reach * (ember.drift + wobble + wind * ember.lift);
      ember.y -= fuel.reach * ember.lift;
    }
    this.embers = this.embers.filter(({ age, life, y }) => age < life && y > 0);
  }

  forEach(lag: number, visit: (x: number, y: number, heat: number) => void): void {
    for (const { x, y, lift, age, life, twist } of this.embers) {
      const twinkle = 0.85 + 0.15 * Math.sin(9 * twist + 1.1 * age);
      visit(x, y + lag * lift * this.hearth.fuel.reach, twinkle * Math.min(0.8, 1.9 * (1 - age / life)));
    }
  }
}

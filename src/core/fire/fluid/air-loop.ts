import { mix, smoothstep, wrap } from '../../math.js';

/** Steps over which the air is steered towards its recording. */
const EASING = 12;

/**
 * Makes chaotic air repeat. The end of the first period is recorded. In the second the air is eased into that recording,
 * and follows it for as long as anything that it carries lasts; so both periods end in the same state, and every later
 * one is the second again. Only velocities are blended, never pictures, so nothing shows twice.
 */
export class AirLoop {
  private readonly recording: Float32Array[][] = [];
  /** The steps at the end of a period that are recorded. */
  private readonly length: number;
  /** The step at which the first period starts. It is cut short, to just what is recorded. */
  private readonly start: number;
  /** From this step on, all repeats exactly. */
  readonly settled: number;

  /** `memory` is the most steps that anything in the air lasts. */
  constructor(
    private readonly period: number,
    warmUp: number,
    memory: number,
  ) {
    this.length = Math.min(period, EASING + memory);
    this.start = warmUp + this.length - period;
    // A period shorter than the memory is played until it is all that is remembered.
    this.settled = this.length === EASING + memory ? this.start + period : this.start + 2 * period + memory;
  }

  steer(step: number, states: Float32Array[]): void {
    const slot = this.slotOf(step);
    if (slot < 0 || step < this.start + this.period - this.length) return;
    const recorded = (this.recording[slot] ??= states.map((state) => state.slice()));
    const share = step >= this.start + 2 * this.period ? 1 : smoothstep(0, Math.min(EASING, this.length), slot + 1);
    states.forEach((state, index) => {
      const target = recorded[index];
      for (let at = 0; share < 1 && at < state.length; at++) target[at] = mix(state[at], target[at], share);
      state.set(target);
    });
  }

  private slotOf(step: number): number {
    return wrap(step - this.start, this.period) - (this.period - this.length);
  }
}

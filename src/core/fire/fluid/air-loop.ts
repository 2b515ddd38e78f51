// Makes the chaotic air simulation periodic, by fire2d's own method. The end of the first period is recorded. In the
// second period the air is blended into the recording, and then replays it until all older fuel, embers and smoke have
// gone. Both periods thus end in the same state, and every later period repeats the second. Only the air's state is
// blended, never pictures, so there is no ghosting.

import { mix, smoothstep, wrap } from '../../math.js';

/** The number of steps over which the air is blended into its recording. */
const BLEND_STEPS = 12;

export class AirLoop {
  private readonly recording: Float32Array[][] = [];
  /** The number of steps that are recorded at the end of a period. */
  private readonly length: number;
  /** The step at which the first period starts. It can be negative: only the warm-up and the recorded steps are run. */
  private readonly start: number;
  /** From this step on, the fire repeats exactly. */
  readonly settled: number;

  /** `memory` is the maximum lifetime, in steps, of anything that the air carries. */
  constructor(
    private readonly period: number,
    warmUp: number,
    memory: number,
  ) {
    this.length = Math.min(period, BLEND_STEPS + memory);
    this.start = warmUp + this.length - period;
    // A period too short for the whole recording is replayed until nothing from before the replay is left.
    this.settled = this.length === BLEND_STEPS + memory ? this.start + period : this.start + 2 * period + memory;
  }

  steer(step: number, states: Float32Array[]): void {
    const slot = this.slotOf(step);
    if (slot < 0 || step < this.start + this.period - this.length) return;
    const recorded = (this.recording[slot] ??= states.map((state) => state.slice()));
    const weight =
      step >= this.start + 2 * this.period ? 1 : smoothstep(0, Math.min(BLEND_STEPS, this.length), slot + 1);
    states.forEach((state, index) => {
      const target = recorded[index];
      for (let at = 0; weight < 1 && at < state.length; at++) target[at] = mix(state[at], target[at], weight);
      state.set(target);
    });
  }

  private slotOf(step: number): number {
    return wrap(step - this.start, this.period) - (this.period - this.length);
  }
}

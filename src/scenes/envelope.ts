import { STEPS_PER_SECOND } from '../core/fire/index.js';
import { clamp } from '../core/math.js';

/** How strongly a fire burns at a step, from 0 to 1. It is called once for each step. */
export type Envelope = (step: number) => number;

/** Fades in, holds, and reaches 0 a little before the end, so that the last flames have time to die down. */
export function fadeEnvelope(seconds: number): Envelope {
  const steps = seconds * STEPS_PER_SECOND;
  const [rise, fall] = [Math.min(20, steps / 4), Math.min(36, steps / 3)];
  return (step) => clamp(Math.min(step / rise, (steps - step) / fall - 0.25), 0, 1);
}

const IDLE = 0.35;
/** The share of a flare that is left after a step. */
const FADE = 0.94;

/** An envelope that idles low, and rises with the logarithm of the byte counts passed to `feed`. */
export class ActivityMeter {
  private fed = 0;
  private flare = 0;

  readonly feed = (bytes: number): void => void (this.fed += bytes);

  readonly envelope: Envelope = () => {
    this.flare = Math.min(1, FADE * this.flare + Math.log1p(this.fed) / 10);
    this.fed = 0;
    return IDLE + (1 - IDLE) * this.flare;
  };
}

import { clamp } from '../core/math.js';

const YIELD_EVERY_MS = 50;

/** Tells the frame loop when the next frame is due. Times are in seconds from the start. */
export abstract class Clock {
  abstract readonly now: number;
  abstract readonly isStopped: boolean;
  /** Whether to drop the frame in progress, as well as later ones. */
  isAbandoned = false;
  private lastYield = performance.now();

  abstract waitUntil(time: number): Promise<void>;
  /** Waits until the clock is woken, but no later than `time`. */
  abstract idleUntil(time: number): Promise<void>;

  /** Yields to the event loop during long work, so that keys and signals are handled. */
  yieldIfDue(): Promise<void> | undefined {
    if (performance.now() < this.lastYield + YIELD_EVERY_MS) return undefined;
    return new Promise(setImmediate).then(() => void (this.lastYield = performance.now()));
  }
}

/** For files and pipes: every frame is due at once. */
export class InstantClock extends Clock {
  now = 0;
  isStopped = false;

  async waitUntil(time: number): Promise<void> {
    this.now = time;
    await this.yieldIfDue();
  }

  async idleUntil(): Promise<void> {}
}

/** The longest delay that `setTimeout` accepts. */
const MAX_TIMEOUT_MS = 2 ** 31 - 1;
/** Waking shortens a wait to no less than this, so that mouse movement cannot raise the frame rate much. */
const MIN_WOKEN_WAIT_MS = 100;

/** Real time, which can be paused. It starts on the first read, so that setup time does not count. */
export class WallClock extends Clock {
  private origin: number | undefined;
  private pausedAt: number | undefined;
  private wasWoken = false;
  private alarm: (() => void) | undefined;

  private readonly speed: number;
  private readonly durationMs: number;
  /** The `performance.now()` time at which the clock stops. */
  private deadline = Infinity;

  /** `endsAfter` is in seconds, pauses included. */
  constructor({ speed = 1, endsAfter = Infinity } = {}) {
    super();
    this.speed = speed;
    this.durationMs = 1000 * endsAfter;
  }

  get now(): number {
    if (this.origin === undefined) this.deadline = (this.origin = performance.now()) + this.durationMs;
    return (((this.pausedAt ?? performance.now()) - this.origin) * this.speed) / 1000;
  }

  get isStopped(): boolean {
    return this.isAbandoned || performance.now() >= this.deadline;
  }

  togglePause(): void {
    if (this.pausedAt === undefined) this.pausedAt = performance.now();
    else {
      if (this.origin !== undefined) this.origin += performance.now() - this.pausedAt;
      this.pausedAt = undefined;
    }
    this.wake();
  }

  /** Runs an action that may suspend the process, and excludes its duration from the clock. */
  without(action: () => void): void {
    const start = performance.now();
    action();
    this.deadline += performance.now() - start;
    if (this.pausedAt === undefined && this.origin !== undefined) this.origin += performance.now() - start;
  }

  /** Ends every wait, now and later. */
  stop(): void {
    this.isAbandoned = true;
    this.alarm?.();
  }

  /** Requests a redraw: ends an idle or paused wait at once, and shortens a long wait for a frame. */
  wake(): void {
    this.wasWoken = true;
    this.alarm?.();
  }

  async waitUntil(time: number): Promise<void> {
    // Even a late frame lets the event loop turn once, or keys and signals would never be seen.
    if (this.now >= time) await new Promise(setImmediate);
    const ifWoken = Math.min(time, this.now + (this.speed * MIN_WOKEN_WAIT_MS) / 1000);
    const end = () => (!this.wasWoken ? time : this.pausedAt === undefined ? ifWoken : -Infinity);
    while (this.isBefore(end())) await this.sleep(end());
  }

  async idleUntil(time: number): Promise<void> {
    while (this.isBefore(time) && !this.wasWoken) await this.sleep(time);
    this.wasWoken = false;
  }

  isBefore(time: number): boolean {
    return this.now < time && !this.isStopped;
  }

  private sleep(until: number): Promise<void> {
    const delay = this.pausedAt === undefined ? Math.ceil((1000 * (until - this.now)) / this.speed) : Infinity;
    return new Promise((resolve) => {
      const timer = setTimeout(
        resolve,
        clamp(Math.ceil(this.deadline - performance.now()), 0, Math.min(delay, MAX_TIMEOUT_MS)),
      );
      this.alarm = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

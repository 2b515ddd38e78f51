/** Tells the frame loop when the next frame is due. Times are in seconds from the start. */
export interface Clock {
  readonly now: number;
  readonly isStopped: boolean;
  waitUntil(time: number): Promise<void>;
  /** Waits for something to happen, but no later than `time`. */
  idleUntil(time: number): Promise<void>;
}

/** For files and pipes: every frame is due at once. */
export class InstantClock implements Clock {
  now = 0;
  isStopped = false;
  private lastBreath = Date.now();

  async waitUntil(time: number): Promise<void> {
    this.now = time;
    // Signal handlers only run when the event loop gets a turn.
    if (Math.abs(Date.now() - this.lastBreath) < 10) return;
    await new Promise(setImmediate);
    this.lastBreath = Date.now();
  }

  async idleUntil(): Promise<void> {}
}

/** The longest delay that a timer takes. */
const FOREVER_MS = 2 ** 31 - 1;

/** Real time, which can be paused. It starts when it is first read, so that getting ready does not count. */
export class WallClock implements Clock {
  isStopped = false;
  private origin: number | undefined;
  private pausedAt: number | undefined;
  private wasWoken = false;
  private alarm: (() => void) | undefined;

  constructor(private readonly speed = 1) {}

  get now(): number {
    this.origin ??= performance.now();
    return (((this.pausedAt ?? performance.now()) - this.origin) * this.speed) / 1000;
  }

  togglePause(): void {
    if (this.pausedAt === undefined) this.pausedAt = performance.now();
    else {
      if (this.origin !== undefined) this.origin += performance.now() - this.pausedAt;
      this.pausedAt = undefined;
    }
    this.wake();
  }

  /** Runs something that may stop the process, and leaves out the time that it takes. */
  without(action: () => void): void {
    const start = performance.now();
    action();
    if (this.pausedAt === undefined && this.origin !== undefined) this.origin += performance.now() - start;
  }

  /** Ends every wait, now and later. */
  stop(): void {
    this.isStopped = true;
    this.alarm?.();
  }

  /** Ends an idle wait, and any wait while paused, because the screen needs drawing. */
  wake(): void {
    this.wasWoken = true;
    this.alarm?.();
  }

  async waitUntil(time: number): Promise<void> {
    // Even a late frame lets the event loop turn once, or keys and signals would never be seen.
    if (this.now >= time) await new Promise(setImmediate);
    while (this.isBefore(time) && !(this.wasWoken && this.pausedAt !== undefined)) await this.sleep(time);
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
      const timer = setTimeout(resolve, Math.min(delay, FOREVER_MS));
      this.alarm = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}

/** Frames are judged in batches of this many, or of as few as three once they have taken this long. */
const BATCH = 12;
const BATCH_MS = 600;

/** Times frames, and tells when most of them take too long. One stall does not count. */
export class FrameTimer {
  private times: number[] = [];
  private startedAt = 0;

  constructor(private readonly allowedMs: number) {}

  reset(): void {
    this.times = [];
  }

  start(): void {
    this.startedAt = performance.now();
  }

  finish(): 'slow' | 'fine' {
    const { times } = this;
    times.push(performance.now() - this.startedAt);
    const isLong = times.length >= 3 && times.slice(1).reduce((sum, time) => sum + time) > BATCH_MS;
    if (times.length < BATCH && !isLong) return 'fine';
    this.reset();
    return 2 * times.filter((time) => time > this.allowedMs).length > times.length ? 'slow' : 'fine';
  }
}

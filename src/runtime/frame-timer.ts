/** A batch ends after `BATCH` frames, or after at least three frames that took over `BATCH_MS`. */
const BATCH = 12;
const BATCH_MS = 600;

/** The CPU budget for a frame. At 30 frames a second, it is under 29% of a core. */
const MAX_CPU_MS = 9;
/** Batches after a reset whose CPU time is ignored, since JIT compilation inflates it. */
const WARM_UP_BATCHES = 3;

const cpuMs = (): number => Object.values(process.cpuUsage()).reduce((sum: number, part: number) => sum + part) / 1000;

/** Detects when most frames are too slow, or use too much CPU time. A single stall does not count. */
export class FrameTimer {
  private times: number[] = [];
  private startedAt = 0;
  private batches = 0;
  private cpuAtBatchStart = 0;
  private wasOverBudget = false;

  constructor(private readonly allowedMs: number) {}

  reset(): void {
    this.times = [];
    this.batches = 0;
  }

  start(): void {
    this.startedAt = performance.now();
  }

  /** Ends a frame's timing. With `limitsCpu`, two batches in a row over the CPU budget also count as slow. */
  finish(limitsCpu: boolean): 'slow' | 'fine' {
    const { times } = this;
    times.push(performance.now() - this.startedAt);
    const isLong = times.length >= 3 && times.slice(1).reduce((sum, time) => sum + time) > BATCH_MS;
    if (times.length < BATCH && !isLong) return 'fine';
    this.times = [];
    const [before, wasOverBudget] = [this.cpuAtBatchStart, this.wasOverBudget];
    this.cpuAtBatchStart = cpuMs();
    this.wasOverBudget =
      limitsCpu && ++this.batches > WARM_UP_BATCHES && this.cpuAtBatchStart - before > MAX_CPU_MS * times.length;
    if (wasOverBudget && this.wasOverBudget) return 'slow';
    return 2 * times.filter((time) => time > this.allowedMs).length > times.length ? 'slow' : 'fine';
  }
}

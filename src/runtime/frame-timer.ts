/** Frames are judged in batches of this many, or of as few as three once they have taken this long. */
const BATCH = 12;
const BATCH_MS = 600;

/** The processor time that a frame may take, which at 30 a second is under 29% of a core. */
const MAX_PROCESSOR_MS = 9;
/** Batches after a start that the compiler's own work would make look dear. */
const WARM_UP = 3;

const processorMs = (): number =>
  Object.values(process.cpuUsage()).reduce((sum: number, part: number) => sum + part) / 1000;

/** Times frames, and tells when most of them take too long, or too much of the processor. One stall does not count. */
export class FrameTimer {
  private times: number[] = [];
  private startedAt = 0;
  private batches = 0;
  private processorAt = 0;
  private wasDear = false;

  constructor(private readonly allowedMs: number) {}

  reset(): void {
    this.times = [];
    this.batches = 0;
  }

  start(): void {
    this.startedAt = performance.now();
  }

  /** `isThrifty` says whether the processor's time counts. */
  finish(isThrifty: boolean): 'slow' | 'fine' {
    const { times } = this;
    times.push(performance.now() - this.startedAt);
    const isLong = times.length >= 3 && times.slice(1).reduce((sum, time) => sum + time) > BATCH_MS;
    if (times.length < BATCH && !isLong) return 'fine';
    this.times = [];
    const [before, wasDear] = [this.processorAt, this.wasDear];
    this.processorAt = processorMs();
    this.wasDear = isThrifty && ++this.batches > WARM_UP && this.processorAt - before > MAX_PROCESSOR_MS * times.length;
    if (wasDear && this.wasDear) return 'slow';
    return 2 * times.filter((time) => time > this.allowedMs).length > times.length ? 'slow' : 'fine';
  }
}

import { printable } from '../core/errors.js';
import { InstantClock } from './clock.js';
import { exitBySignal, endingSignals } from './signals.js';
import type { Destination, Sink } from './sink.js';
import { StatusLine } from './status-line.js';

/**
 * Writes `frames` frames, or fewer if a signal interrupts, and reports on standard error. `produce` returns the number
 * of frames that it wrote.
 */
export async function record(
  destination: Destination,
  frames: number,
  produce: (sink: Sink, clock: InstantClock) => Promise<number>,
): Promise<void> {
  const clock = new InstantClock();
  let signal: NodeJS.Signals | undefined;
  const stop = (received: NodeJS.Signals) => {
    signal ??= received;
    clock.isStopped = true;
  };
  // A write to a pipe can block, and a handler would then keep the signal from ending it.
  const signals = destination.kind === 'file' ? endingSignals() : [];

  // A signal that came during a long step, such as packing a sheet, waits for the event loop's next poll phase.
  const wasInterrupted = async () => {
    for (let turn = 0; turn < 2; turn++) await new Promise(setImmediate);
    return signal !== undefined;
  };

  const progress = new Progress(frames, destination);
  try {
    const write = (bytes: Uint8Array) => {
      // Until there is something to save, a signal may simply end the process, however long the first frame takes.
      if (progress.writes === 0) for (const name of signals) process.on(name, stop);
      progress.count(bytes);
      return destination.write(bytes);
    };
    const written = await produce({ write }, clock);
    const name = await destination.finish(wasInterrupted);
    await wasInterrupted();
    if (name !== undefined || progress.isShown) {
      progress.erase();
      const stopped = written < frames ? ' (stopped early)' : '';
      const count = `${written} frame${written === 1 ? '' : 's'}`;
      process.stderr.write(`${printable(name ?? 'standard output')}: ${count}, ${progress.size}${stopped}\n`);
    }
  } finally {
    progress.erase();
    destination.abandon();
    for (const name of signals) process.off(name, stop);
  }
  if (signal) exitBySignal(signal);
}

class Progress extends StatusLine {
  writes = 0;
  private bytes = 0;

  constructor(
    private readonly frames: number,
    private readonly destination: Destination,
  ) {
    super();
  }

  get size(): string {
    const bytes = this.destination.size ?? this.bytes;
    if (bytes < 1e3) return `${bytes} bytes`;
    return bytes < 1e6 ? `${(bytes / 1e3).toFixed(1)} KB` : `${(bytes / 1e6).toFixed(1)} MB`;
  }

  count(bytes: Uint8Array): void {
    const { frames } = this;
    this.bytes += bytes.length;
    const writes = (this.writes = Math.min(this.writes + 1, frames));
    if (this.destination.kind !== 'file') return;
    this.show(() => `frame ${writes} of ${frames} (${Math.floor((100 * writes) / frames)}%), ${this.size}`);
  }
}

/** A consumer of bytes. The promise settles when they have been written, and the caller may then reuse the buffer. */
export interface Sink {
  write(bytes: Uint8Array): Promise<void> | void;
}

export const standardOutput: Sink = {
  write: (bytes) =>
    new Promise((resolve, reject) => process.stdout.write(bytes, (error) => (error ? reject(error) : resolve()))),
};

/** A sink whose output is committed by `finish`. */
export interface Destination extends Sink {
  readonly kind: 'file' | 'terminal' | 'pipe';
  /** The output's size so far, if it differs from the number of bytes written, as a video's does. */
  readonly size?: number;
  /** Commits the output, and returns its name if it has one. Interrupted output never replaces an existing file. */
  finish(wasInterrupted: () => Promise<boolean>): Promise<string | undefined> | undefined;
  /** Removes unfinished output, where that is possible. Harmless after `finish`. */
  abandon(): void;
}

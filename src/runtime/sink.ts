/** Where bytes go. The promise settles when they have been taken, and the caller may then reuse them. */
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
  /** Its bytes so far, if they are not those that were written to it. */
  readonly size?: number;
  /** Makes the output final, and returns its name if it has one. One that was interrupted replaces no file. */
  finish(wasInterrupted: () => Promise<boolean>): Promise<string | undefined> | undefined;
  /** Removes unfinished output, where that is possible. Harmless after `finish`. */
  abandon(): void;
}

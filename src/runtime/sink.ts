/** Where bytes go. The promise settles when they have been taken, and the caller may then reuse them. */
export interface Sink {
  write(bytes: Uint8Array): Promise<void> | void;
}

export const standardOutput: Sink = {
  write: (bytes) =>
    new Promise((resolve, reject) => process.stdout.write(bytes, (error) => (error ? reject(error) : resolve()))),
};

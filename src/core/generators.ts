/** Runs work that is done in parts to its end, and returns its result. */
export function finish<Result>(parts: Generator<void, Result>): Result {
  for (;;) {
    const part = parts.next();
    if (part.done) return part.value;
  }
}

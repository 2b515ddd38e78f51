/** Runs a generator to completion, and returns its result. */
export function finish<Result>(parts: Generator<void, Result>): Result {
  for (;;) {
    const part = parts.next();
    if (part.done) return part.value;
  }
}

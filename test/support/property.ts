import fc from 'fast-check';

const SHRINK_MS = 3000;

/** Fails with the smallest counterexample that is found in `SHRINK_MS`. Whether it fails does not depend on time. */
function withBriefShrinking(check) {
  let deadline = Infinity;
  return (...values) => {
    if (performance.now() > deadline) throw new fc.PreconditionFailure(true);
    let hasFailed = true;
    try {
      const result = check(...values);
      hasFailed = result === false;
      return result;
    } catch (error) {
      hasFailed = !fc.PreconditionFailure.isFailure(error);
      throw error;
    } finally {
      if (hasFailed) deadline = Math.min(deadline, performance.now() + SHRINK_MS);
    }
  };
}

/** A seeded property test. `FIRE2D_RUNS=1000` runs each a thousand times as often. */
export function holds(runs, ...arbitraries) {
  const check = withBriefShrinking(arbitraries.pop());
  const numRuns = runs * Number(process.env.FIRE2D_RUNS ?? 1);
  fc.assert(fc.property(...arbitraries, check), { seed: 2027, numRuns });
}

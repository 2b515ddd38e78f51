import fc from 'fast-check';

/** A seeded property test. `FIRE2D_RUNS=1000` runs each a thousand times as often. */
export function holds(runs, ...arbitrariesAndCheck) {
  const numRuns = runs * Number(process.env.FIRE2D_RUNS ?? 1);
  fc.assert(fc.property(...arbitrariesAndCheck), { seed: 2027, numRuns });
}

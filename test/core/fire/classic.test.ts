import { expect, test } from 'vitest';
import { toFuel } from '../../../src/core/fire/fuel.js';
import { line } from '../../../src/core/fire/sources/source.js';
import { classic } from '../../../src/core/fire/styles/classic.js';

const [width, height, seed] = [30, 40, 9];

/** The steps of docs/algorithms.md, word for word, on every row of a fresh grid. */
function slowStep(old, source, { decay }) {
  const at = (x, y) => old[y]?.[(x + width) % width] ?? 0;
  const grid = old.map((row, y) =>
    row.map((_, x) => {
      const blurred = (at(x, y) + at(x, y + 1) + at(x, y + 2) + at(x - 1, y + 1) + at(x + 1, y + 1)) / 4;
      const coolness = 1.2 - 0.8 * blurred;
      const altitude = (height - 1 - y) / height;
      const loss = ((1 + decay) / 2 / height) * (0.3 + 1.9 * coolness * altitude);
      return Math.max(0, blurred - (blurred / 5 + loss));
    }),
  );
  grid[height - 1] = source;
  return grid;
}

test.each([
  { intensity: 0.7, decay: 1, reseed: 2, wind: 0 },
  { intensity: 0.3, decay: 3, reseed: 7, wind: 0 },
])('classic matches a plain transcription that skips no row, with %j', (controls) => {
  const size = { width, height };
  const burner = classic.light({
    ...size,
    fuel: toFuel(line(size), size, size, 1),
    seed,
    zoom: 1,
    period: 1e6,
    pace: 1,
  });
  const { grid } = burner;
  let expected = Array.from({ length: height }, () => Array(width).fill(0));
  let [worst, highestLine, lit] = [0, height, 0];
  for (let step = 0; step < 200; step++) {
    burner.step(step, controls);
    highestLine = Math.min(highestLine, grid.top);
    const source = [...grid.heat.subarray(grid.indexOf(0, height - 1), grid.indexOf(width, height - 1))];
    expect(source.filter((heat) => heat > 0 && heat < 240 / 255)).toEqual([]);
    lit += source.filter((heat) => heat > 0).length;
    expected = slowStep(expected, source, controls);
    expected.forEach((row, y) =>
      row.forEach((heat, x) => (worst = Math.max(worst, Math.abs(heat - grid.heat[grid.indexOf(x, y)])))),
    );
  }
  expect(lit / (200 * width)).toBeCloseTo(controls.intensity, 0.8);
  expect(worst).toBeLessThan(1e-5);
  expect(highestLine).toBeGreaterThan(3);
  expect(expected[height - 6].some((heat) => heat > 0)).toBe(true);
});

import { expect, test } from 'vitest';
import { fire2d } from '../support/cli.js';
import { Screen } from '../support/screen.js';

const LEVELS = [0, 95, 135, 175, 215, 255];
const COVERS = { ' ': 0, '░': 0.25, '▒': 0.5, '▓': 0.75, '▀': 0.5, '▄': 0.5 };

const channelsOf = {
  truecolor: (color) => [color >> 16, (color >> 8) & 255, color & 255],
  256: (index) =>
    index >= 232
      ? Array(3).fill(8 + 10 * (index - 232))
      : [36, 6, 1].map((step) => LEVELS[Math.floor((index - 16) / step) % 6]),
};

/** The mean colour of each cell. */
async function looksOf(scene, color) {
  const screen = new Screen(80, 25);
  const { text } = fire2d(['fire', '-s', scene, '--frames', '1', '--seed', '1', '--color', color]);
  await screen.write(text);
  return screen.cells(24).map(({ glyph, fore, back }) => {
    const [front, behind] = [glyph === ' ' ? back : fore, back].map(channelsOf[color]);
    return behind.map((value, channel) => value + COVERS[glyph] * (front[channel] - value));
  });
}

test.each(['campfire', 'fireplace', 'candles'])('in 256 colours the %s keeps its tints', async (scene) => {
  const [wanted, shown] = await Promise.all([looksOf(scene, 'truecolor'), looksOf(scene, '256')]);
  const shareOf = (isWanted, isShown) => {
    const cells = shown.filter((_, at) => isWanted(wanted[at]));
    return cells.filter(isShown).length / cells.length;
  };
  const isBrown = ([red, green, blue]) => red < 160 && red > 1.3 * green && green > 0.4 * red && red - blue > 35;
  expect(shareOf(isBrown, ([red, , blue]) => red - blue > 15)).toBeGreaterThan(0.9);
  expect(shareOf(isBrown, ([red, green]) => green < 0.15 * red)).toBeLessThan(0.05);
  expect(shareOf(isBrown, ([red, green, blue]) => green > 0.68 * red && blue < 0.2 * red)).toBeLessThan(0.02);
  if (scene !== 'campfire') return;
  const isBlue =
    (by) =>
    ([red, , blue]) =>
      blue - red > by;
  expect(shareOf(isBlue(20), isBlue(15))).toBeGreaterThan(0.9);
});

import fc from 'fast-check';
import { expect, test } from 'vitest';
import { SCENES } from '../../../src/core/hearth/scenes/index.js';
import { Fire, Frame, hearthOf, maskSource, shapeSource, textSource } from '../../../src/index.js';
import { holds } from '../../support/property.js';

const light = (options) => new Fire({ width: 80, height: 48, seed: 3, style: 'fluid', ...options });
const film = (fire, count) => Array.from({ length: count }, () => (fire.step(), fire.heatMap().slice()));
const mean = (values) => values.reduce((sum, value) => sum + value, 0) / values.length;
const distance = (a, b) => mean(a.map((heat, at) => Math.abs(heat - b[at])));

test.each([
  ['fluid', {}],
  ['fluid', { source: shapeSource('ring') }],
  ['flame', { height: 8 }],
  ['fluid', { source: textSource('Hi') }],
  ['flame', { source: maskSource('# #\n###') }],
])('%s is the default for %o', (style, options) => {
  expect(light({ ...options, style: undefined }).style).toBe(style);
});

test.each([
  [1, 1],
  [1, 300],
  [2000, 2],
  [5, 5],
  [900, 500],
])('it burns within bounds at %ix%i', (width, height) => {
  for (const heat of film(light({ width, height, wind: 1 }), 3)) {
    expect(heat.every((value) => value >= 0 && value <= 1)).toBe(true);
    expect(heat.some((value) => value > 0.1)).toBe(true);
  }
});

test('its first frame is as full as later ones, and it holds that for two minutes', () => {
  const first = mean([1, 2, 3, 4, 5, 6, 7, 8].map((seed) => mean(light({ seed, width: 60, height: 24 }).heatMap())));
  const frames = film(light({ width: 60, height: 24 }), 3600).map(mean);
  for (let start = 0; start < frames.length; start += 900) {
    expect(Math.abs(mean(frames.slice(start, start + 900)) / first - 1)).toBeLessThan(0.15);
  }
});

test.each([
  [30, 1],
  [200, 1],
  [45, 0.3],
  [60, 2.5],
])('a loop of %i steps at speed %d repeats exactly, with no jump and no dimming anywhere', (period, speed) => {
  const frames = film(light({ period, speed, source: shapeSource('campfire') }), 2 * period + 1);
  expect(distance(frames[2 * period], frames[0])).toBeLessThan(1e-6);
  expect(distance(frames[period], frames[0])).toBeLessThan(1e-6);
  const changes = frames.slice(1, period + 1).map((heat, step) => distance(heat, frames[step]));
  expect(Math.max(...changes)).toBeLessThan(2.2 * mean(changes));
  expect(Math.min(...changes)).toBeGreaterThan(0.4 * mean(changes));
});

test('a lag moves the flames back to where they were', () => {
  const fire = light({ width: 160, height: 90 });
  const [before, now] = film(fire, 2);
  const [half, whole] = [0.5, 1].map((lag) => fire.heatMap(lag).slice());
  expect(distance(whole, before)).toBeLessThan(0.1 * distance(now, before));
  expect(Math.max(distance(half, before), distance(half, now))).toBeLessThan(0.75 * distance(now, before));
  expect(fire.heatMap()).toEqual(now);
});

test('stirring drags the flames along', () => {
  const middleAfter = (dx) => {
    const fire = light({ source: shapeSource('campfire') });
    for (let step = 0; step < 8; step++, fire.step()) fire.stir(40 + step * Math.sign(dx), 24, dx, 0);
    const upper = fire.heatMap().slice(0, 80 * 28);
    return mean(upper.map((heat, at) => heat * (at % 80))) / mean(upper);
  };
  expect(middleAfter(4) - middleAfter(-4)).toBeGreaterThan(6);
});

test('no heat enters a sealed ring or diamond one pixel thick, on a grid finer or coarser than the picture', () => {
  const ring = fc.record({
    x: fc.integer({ min: 20, max: 60 }),
    y: fc.integer({ min: 40, max: 85 }),
    isRound: fc.boolean(),
  });
  holds(9, ring, fc.constantFrom(40, 110, 420), fc.constantFrom(-1, 0, 1), ({ x, y, isRound }, side, wind) => {
    const gapAt = (at) => {
      const [dx, dy] = [
        (at % side) - Math.round((x * side) / 100),
        Math.floor(at / side) - Math.round((y * side) / 100),
      ];
      return Math.round((isRound ? Math.hypot(dx, dy) : Math.abs(dx) + Math.abs(dy)) - 0.1 * side);
    };
    const gaps = Int32Array.from({ length: side * side }, (_, at) => gapAt(at));
    const walls = Uint8Array.from(gaps, (gap) => Number(gap === 0));
    for (const heat of film(light({ width: side, height: side, walls, wind, intensity: 1, decay: 0 }), 8)) {
      expect(heat.filter((value, at) => gaps[at] < 0 && value > 0)).toHaveLength(0);
    }
  });
});

test('a candle burns a teardrop around its wick, blue at the foot and darker in the core, and mostly upright', () => {
  const size = { width: 900, height: 750 };
  const { x, y, height } = SCENES.candles(size).contour.wicks[2];
  const [hearth, frame] = [hearthOf('candles', { ...size, seed: 2 }), new Frame(size.width, size.height)];
  hearth.draw(frame);
  const indexOf = (across, up) => Math.floor(y - up * height) * size.width + Math.floor(x + across * height);
  const foot = frame.pixels[indexOf(0.065, -0.09)];
  expect(foot & 255).toBeGreaterThan(foot >> 16);
  const heat = hearth.fire.heatMap();
  expect(heat[indexOf(0, 0.04)]).toBeLessThan(0.5 * heat[indexOf(0, 0.3)]);
  const widthAt = (up) => heat.slice(indexOf(-0.4, up), indexOf(0.4, up)).filter((value) => value > 0.3).length;
  expect(widthAt(0.25)).toBeGreaterThan(1.5 * widthAt(0.65));

  const small = hearthOf('candles', { width: 120, height: 100, seed: 2 }).fire;
  const tips = film(small, 600).map((map) => Math.abs((map.findIndex((value) => value > 0.3) % 120) - 60));
  expect(tips.filter((off) => off <= 1).length).toBeGreaterThan(400);
  expect(Math.max(...tips)).toBeGreaterThan(2);
});

test('in the fireplace, flames pass over the front log', () => {
  const size = { width: 270, height: 200 };
  const { contour } = SCENES.fireplace(size);
  const log = Math.round(200 - 0.13 * 200 - 0.065 * 200) * 270 + 115;
  const [licked, bare] = [contour.foreground, undefined].map((foreground) => {
    const fire = light({ ...size, source: () => ({ ...contour, foreground }) });
    return mean(film(fire, 20).map((heat) => mean(heat.slice(log, log + 40))));
  });
  expect(licked).toBeGreaterThan(1.3 * bare);
});

/** The RGB channels of 90 frames, drawn `scale` times as large and averaged down. */
function reducedFilm(width, height, scale) {
  const size = { width: width * scale, height: height * scale };
  const [fire, frame] = [light(size), new Frame(size.width, size.height)];
  return Array.from({ length: 90 }, () => {
    fire.step();
    fire.draw(frame);
    const channels = [16, 8, 0].map(() => new Float32Array(width * height));
    frame.pixels.forEach((color, at) => {
      const pixel = Math.floor(at / size.width / scale) * width + Math.floor((at % size.width) / scale);
      for (let index = 0; index < 3; index++) {
        channels[index][pixel] += ((color >> (16 - 8 * index)) & 255) / scale ** 2;
      }
    });
    return channels;
  });
}

test.each([
  [80, 48, 5],
  [133, 80, 3],
])('at %ix%i it looks like a large fire reduced, and does not shimmer more', (width, height, scale) => {
  const [small, large] = [1, scale].map((times) => {
    const frames = reducedFilm(width, height, times);
    const greens = frames.map(([, green]) => green);
    const bases = greens.map((green) => green.slice(-Math.round(0.15 * height) * width));
    const texture = (rows) => distance(rows.slice(1), rows);
    const jerk = (green, step) =>
      green.map((value, at) => Math.abs(value - 2 * greens[step + 1][at] + greens[step][at]));
    return {
      white: mean(frames.map(([, , blue]) => mean(blue.map((value) => Number(value > 150))))),
      base: mean(bases.map(mean)),
      baseTexture: mean(bases.map(texture)),
      texture: mean(greens.map(texture)),
      shimmer: mean(greens.slice(2).map(jerk).map(mean)),
    };
  });
  expect(small.white).toBeLessThan(0.01);
  expect(Math.abs(small.base / large.base - 1)).toBeLessThan(0.1);
  expect(small.baseTexture / large.baseTexture).toBeGreaterThan(0.85);
  expect(small.texture / large.texture).toBeGreaterThan(0.8);
  expect(small.shimmer / large.shimmer).toBeLessThan(1.15);
});

test.each([48, 80])('embers are faint in a picture %i pixels tall', (height) => {
  // The flames are low, so only embers reach the top.
  const tops = film(light({ height, decay: 4 }), 200).map((heat) => Math.max(...heat.slice(0, 80 * (height / 8))));
  expect(Math.max(...tops)).toBeGreaterThan(0.05);
  expect(Math.max(...tops)).toBeLessThan(0.2);
});

test("the campfire's stars are faint in a small picture, and bright in a large one", () => {
  const brightestStar = (width, height) => {
    const { backAt } = SCENES.campfire({ width, height });
    let most = 0;
    for (let y = 0; y < height / 3; y++) for (let x = 0; x < width; x++) most = Math.max(most, backAt(x, y) >> 16);
    return most;
  };
  expect(brightestStar(80, 48)).toBeGreaterThan(55);
  expect(brightestStar(80, 48)).toBeLessThan(100);
  expect(brightestStar(640, 400)).toBeGreaterThan(220);
});

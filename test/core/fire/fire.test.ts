import { describe, expect, test } from 'vitest';
import { Fire, Frame, InputError, TRANSPARENT, maskSource, shapeSource, textSource } from '../../../src/index.js';

const STYLES = ['fluid', 'flame', 'classic', 'doom'];
const SHAPES = ['line', 'circle', 'ring', 'triangle', 'rectangle', 'heart', 'campfire'];
const light = (options) => new Fire({ width: 80, height: 48, seed: 3, ...options });
const shareOver = (heat, level) => heat.filter((value) => value > level).length / heat.length;

/** Where the heat is on average over some steps, as shares of the width and of the height from the bottom. */
function centre(options, steps = 90) {
  const fire = light(options);
  let [total, x, y] = [0, 0, 0];
  for (let step = 0; step < steps; step++, fire.step()) {
    fire.heatMap().forEach((heat, at) => {
      total += heat;
      x += (heat * ((at % fire.width) + 0.5)) / fire.width;
      y += heat * (1 - (Math.floor(at / fire.width) + 0.5) / fire.height);
    });
  }
  return { x: x / total, y: y / total };
}

function pixelsOf(options) {
  const fire = light(options);
  const frame = new Frame(fire.width, fire.height);
  fire.draw(frame);
  return frame.pixels;
}

describe.each(STYLES)('%s', (style) => {
  test('has flames over every source in its first frame', () => {
    for (const source of [...SHAPES.map(shapeSource), textSource('Hi'), maskSource('# #\n###')]) {
      const { cover } = source({ width: 80, height: 48 });
      expect(
        shareOver(
          light({ style, source })
            .heatMap()
            .filter((_, at) => cover[at] === 0),
          0.15,
        ),
      ).toBeGreaterThan(0.02);
    }
  });

  test('burns higher with more intensity, and lower with more decay', () => {
    for (const [option, values] of [
      ['intensity', [0.2, 0.5, 0.9]],
      ['decay', [6, 1, 0]],
    ]) {
      const [low, middle, high] = values.map((value) => centre({ style, [option]: value }).y);
      expect(middle).toBeGreaterThan(1.08 * low);
      expect(high).toBeGreaterThan(1.08 * middle);
    }
  });

  test('leans with the wind', () => {
    const leanIn = (wind) => centre({ style, wind, source: shapeSource('campfire') }).x - 0.5;
    expect(leanIn(-0.8)).toBeLessThan(-0.03);
    expect(Math.abs(leanIn(0))).toBeLessThan(0.02);
    expect(leanIn(0.8)).toBeGreaterThan(0.03);
  });

  test('changes its source less often with a longer reseed', () => {
    const churn = (reseed) => {
      const fire = light({ style, reseed, intensity: 0.5 });
      let total = 0;
      for (let step = 0; step < 60; step++) {
        const before = fire.heatMap().slice(-80);
        fire.step();
        total += fire
          .heatMap()
          .slice(-80)
          .reduce((sum, heat, x) => sum + Math.abs(heat - before[x]), 0);
      }
      return total;
    };
    expect(churn(2)).toBeGreaterThan(1.5 * churn(30));
  });

  test('keeps its proportions at every size', () => {
    const heights = [
      [40, 24],
      [80, 48],
      [200, 100],
      [120, 500],
    ].map(([width, height]) => centre({ style, width, height }, 60).y);
    expect(Math.min(...heights)).toBeGreaterThan(0.16);
    expect(Math.max(...heights)).toBeLessThan(1.35 * Math.min(...heights));
  });

  test('neither dies out nor whites out in 3,000 frames', () => {
    const fire = light({ style, width: 40, height: 24 });
    let [leastLit, mostWhite] = [1, 0];
    for (let step = 0; step < 3000; step++, fire.step()) {
      leastLit = Math.min(leastLit, shareOver(fire.heatMap(), 0.2));
      mostWhite = Math.max(mostWhite, shareOver(fire.heatMap(), 0.9));
    }
    expect(leastLit).toBeGreaterThan(0.15);
    expect(mostWhite).toBeLessThan(0.25);
  });

  test('stays within 0 and 1, and far from white, at the wildest settings and smallest sizes', () => {
    for (const [width, height] of [
      [80, 48],
      [1, 2],
      [3, 90],
      [90, 4],
    ]) {
      for (const wind of [-1, 0, 1]) {
        const fire = light({ style, width, height, wind, intensity: 1, decay: 0, reseed: 1000 });
        for (let step = 0; step < 100; step++) fire.step();
        expect(fire.heatMap().every((heat) => heat >= 0 && heat <= 1)).toBe(true);
        if (height > 4) expect(shareOver(fire.heatMap(), 0.9)).toBeLessThan(0.35);
      }
    }
  });

  test.each([7, 60])('comes round again after a period of %i steps, and not before', (period) => {
    const fire = light({ style, period, wind: 0.3 });
    const first = fire.heatMap().slice();
    const gaps = Array.from({ length: period }, () => {
      fire.step();
      return fire.heatMap().reduce((worst, heat, at) => Math.max(worst, Math.abs(heat - first[at])), 0);
    });
    expect(gaps.pop()).toBeLessThan(0.002);
    expect(Math.min(...gaps)).toBeGreaterThan(0.05);
  });

  test('keeps text brighter than its flames', () => {
    const source = textSource('HELLO');
    const { cover } = source({ width: 80, height: 48 });
    const heat = light({ style, source }).heatMap();
    const contrasts = [...cover.keys()].flatMap((at) =>
      [-1, 1, -80, 80]
        .filter((step) => cover[at] === 1 && cover[at + step] === 0)
        .map((step) => heat[at] - heat[at + step]),
    );
    expect(Math.min(...contrasts)).toBeGreaterThan(0.1);
    expect(Math.max(...heat.slice(-80))).toBe(0);
  });
});

test('a flame is never cut off by the top edge', () => {
  const fire = light({ intensity: 1, decay: 0 });
  for (let step = 0; step < 500; step++, fire.step()) {
    expect(shareOver(fire.heatMap().slice(0, 80), 0.15)).toBeLessThan(0.06);
  }
});

test('900 colours give more shades than 256', () => {
  const shades = (paletteSize) => new Set(pixelsOf({ style: 'classic', width: 200, height: 100, paletteSize })).size;
  expect(shades(undefined)).toBe(shades(256));
  expect(shades(256)).toBeLessThanOrEqual(256);
  expect(shades(900)).toBeGreaterThan(1.5 * shades(256));
});

test('palettes are blended perceptually, and start at the background', () => {
  // Oklab's middle grey has an eighth of white's light; a blend in sRGB would give 0x808080.
  expect([...light({ palette: [0, 0xffffff], paletteSize: 3 }).colors]).toEqual([0, 0x636363, 0xffffff]);
  expect(light({ palette: [0xff0000, 0xffff00] }).colors[0]).toBe(0);
  for (const background of [0x203040, 0xffffff, TRANSPARENT]) expect(pixelsOf({ background })[0]).toBe(background);
});

test.each([
  { width: 0 },
  { height: NaN },
  { intensity: 2 },
  { wind: '1' },
  { style: 'toString' },
  { palette: 'lava' },
  { palette: ['red'] },
])('refuses %j', (options) => {
  expect(() => light(options)).toThrow(InputError);
});

test.each([
  ['no options', () => new Fire()],
  ['a background in CSS', () => light({ background: '#fff' })],
  ['a seed that is a string', () => light({ seed: 'seven' })],
  ['a null palette', () => light({ palette: null })],
  ['a text that is a number', () => textSource(42)],
  ['a mask that is a number', () => maskSource(42)],
  ['a frame with no size', () => new Frame()],
])('%s is an InputError', (_, action) => {
  expect(action).toThrow(InputError);
});

test('the first frame of a large fire is as tall as later ones, and its top is not level', () => {
  const fire = light({ width: 640, height: 360 });
  const tops = () =>
    Array.from({ length: 640 }, (_, x) => Array.from({ length: 360 }).findIndex((_, y) => heat[y * 640 + x] > 0.05));
  let heat = fire.heatMap();
  const first = tops();
  for (let step = 0; step < 40; step++) fire.step();
  heat = fire.heatMap();
  expect(Math.min(...first)).toBeLessThan(Math.min(...tops()) + 60);
  expect(first.filter((top) => top < Math.min(...first) + 6).length).toBeLessThan(40);
});

test('a large flame has no bands: its heat changes evenly from row to row', () => {
  const heat = light({ width: 400, height: 720 }).heatMap();
  const rowAt = (y) => heat.subarray(y * 400, (y + 1) * 400).reduce((sum, value) => sum + value) / 400;
  const bends = Array.from({ length: 200 }, (_, up) =>
    Math.abs(rowAt(717 - up) - 2 * rowAt(718 - up) + rowAt(719 - up)),
  );
  expect(Math.max(...bends)).toBeLessThan(0.004);
});

test.each(STYLES)('speed sets the pace of %s, and it still loops', (style) => {
  const churn = (speed) => {
    const fire = light({ style, speed, period: 40, reseed: 20 });
    const first = fire.heatMap().slice();
    let total = 0;
    for (let step = 0; step < 40; step++) {
      const before = fire.heatMap().slice();
      fire.step();
      total += fire.heatMap().reduce((sum, heat, at) => sum + Math.abs(heat - before[at]), 0);
    }
    expect(Math.max(...fire.heatMap().map((heat, at) => Math.abs(heat - first[at])))).toBeLessThan(0.01);
    return total;
  };
  expect(churn(1)).toBeGreaterThan(1.3 * churn(0.25));
  expect(churn(3)).toBeGreaterThan(1.1 * churn(1));
});

test('a transparent flame has a soft edge, in alpha or into what is behind it, and its letters show on white', () => {
  const [soft, onWhite] = [new Frame(80, 48, { alpha: true }), pixelsOf({ background: TRANSPARENT, behind: 0xffffff })];
  light({ background: TRANSPARENT }).draw(soft);
  expect(new Set(soft.toRgba().filter((_, at) => at % 4 === 3)).size).toBeGreaterThan(50);
  for (const pixels of [soft.pixels, onWhite, pixelsOf({ background: TRANSPARENT })]) {
    expect(Math.min(...pixels.filter((color) => color >= 0).map((color) => color >> 16))).toBeGreaterThan(200);
  }
  const source = textSource('Hi');
  const { cover } = source({ width: 80, height: 48 });
  const letters = pixelsOf({ source, background: TRANSPARENT, behind: 0xffffff }).filter((_, at) => cover[at] === 1);
  expect(Math.max(...letters.map((color) => (color >> 8) & 255))).toBeLessThan(60);
});

describe('a list of colours', () => {
  const FIVE = [0x1a1c2c, 0xb13e53, 0xef7d57, 0xffcd75, 0xf4f4f4];

  test.each([
    ['line', 0],
    ['campfire', 0],
    ['campfire', TRANSPARENT],
    ['heart', 0x204020],
  ])('with as many shades, a %s on %i has only those', (shape, background) => {
    const pixels = pixelsOf({ source: shapeSource(shape), palette: FIVE, paletteSize: 5, background });
    const used = [...new Set(pixels)];
    expect(used.filter((color) => !FIVE.includes(color))).toEqual([background]);
    expect(used.length).toBeGreaterThan(4);
  });

  test('leaves the background black, however dark it starts', () => {
    expect(light({ palette: [0x000080, 0x00ffff, 0xffffff] }).colors[0]).toBe(0);
  });
});

test.each([
  ['nothing', TRANSPARENT],
  ['green', 0x00ff00],
])('letters on %s are as hot as on black', (_, background) => {
  const options = { source: textSource('HI'), width: 160, height: 96 };
  const [onBlack, onOther] = [pixelsOf(options), pixelsOf({ ...options, background })];
  const isHot = (color) => ((color >> 8) & 255) > 200;
  expect(onBlack.filter(isHot).length).toBeGreaterThan(50);
  expect(onOther.filter((_, at) => isHot(onBlack[at]))).toEqual(onBlack.filter(isHot));
});

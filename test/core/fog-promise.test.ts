import fc from 'fast-check';
import { expect, test } from 'vitest';
import { Frame, Lighting, Visibility, knownBoundsOf, loadGame, saveGame } from '../../src/index.js';
import { sees } from '../support/brute-force.js';
import { holds } from '../support/property.js';

const [WIDTH, HEIGHT] = [14, 9];
const whole = (min, max) => fc.integer({ min, max });
const cellsOf = (oneIn) =>
  fc.array(
    whole(1, oneIn).map((roll) => Number(roll === 1)),
    { minLength: WIDTH * HEIGHT, maxLength: WIDTH * HEIGHT },
  );
const placeIn = (cell, offset) => ({ x: (cell % WIDTH) + 0.41 + offset, y: Math.floor(cell / WIDTH) + 0.53 + offset });
const cell = whole(0, WIDTH * HEIGHT - 1);
const viewer = fc.record({ cell, darkvision: fc.constantFrom(0, 1.3, 2.9), range: fc.constantFrom(undefined, 1.7) });
const lamp = fc.record({ cell, range: fc.constantFrom(1.4, 2.6, 3.7), baked: fc.boolean() });

/** A map, lamps, and where one viewer stands in each turn. */
const games = fc
  .tuple(cellsOf(5), fc.array(viewer, { minLength: 1, maxLength: 3 }), fc.array(lamp, { maxLength: 3 }))
  .map(([cells, turns, lamps]) => {
    for (const { cell } of [...turns, ...lamps]) cells[cell] = 0;
    return {
      map: { width: WIDTH, height: HEIGHT, cells },
      turns: turns.map(({ cell, ...eyes }) => ({ ...placeIn(cell, 0), ...eyes })),
      lamps: lamps.map(({ cell, ...light }) => ({ ...placeIn(cell, 0.13), ...light })),
    };
  });

/** Each turn goes on from the saved game of the one before. */
function play({ map, turns, lamps }) {
  let lighting;
  for (const eyes of turns) {
    const saved = lighting && saveGame(map, { ...lighting, explored: lighting.explored, party: lighting.viewers });
    const { visibility = new Visibility(map), explored } = saved
      ? loadGame(map, JSON.parse(JSON.stringify(saved)))
      : {};
    const lights = eyes.range ? [eyes, ...lamps] : lamps;
    lighting = new Lighting(visibility, { lights, viewers: [eyes], explored });
    lighting.explore();
  }
  return lighting;
}

const reaches = (map, from, range, x, y) =>
  Math.hypot(x - from.x, y - from.y) <= range && sees(map, from.x, from.y, x, y);
const isSeen = ({ map, lamps }, eyes, x, y) =>
  reaches(map, eyes, Math.max(eyes.darkvision, eyes.range ?? 0), x, y) ||
  (reaches(map, eyes, Infinity, x, y) && lamps.some((light) => reaches(map, light, light.range, x, y)));

test('a viewer sees and remembers what is in line of sight, and is lit or within its darkvision', () => {
  let litFromAfar = 0;
  holds(25, games, (game) => {
    const lighting = play(game);
    const latest = game.turns.at(-1);
    for (let sample = 0; sample < 200; sample++) {
      const [x, y] = [((sample + 0.31) / 200) * WIDTH, ((sample * 0.618034 + 0.1) % 1) * HEIGHT];
      if (lighting.visibility.isSolid(x, y)) continue;
      expect(lighting.isInSight(x, y)).toBe(isSeen(game, latest, x, y));
      if (!game.turns.some((eyes) => isSeen(game, eyes, x, y))) expect(lighting.isExplored(x, y)).toBe(false);
      else if (AROUND.every(([dx, dy]) => isSeen(game, latest, x + dx, y + dy))) {
        expect(lighting.isExplored(x, y)).toBe(true);
        if (Math.hypot(x - latest.x, y - latest.y) > 3) litFromAfar++;
      }
    }
  });
  expect(litFromAfar).toBeGreaterThan(20);
});

const AROUND = [-0.05, 0, 0.05].flatMap((dx) => [-0.05, 0, 0.05].map((dy) => [dx, dy]));

function shownOf(game) {
  const lighting = play(game);
  const pictures = ['draw', 'drawLightMap', 'drawExplored'].map((draw) => {
    const frame = new Frame(6 * WIDTH, 6 * HEIGHT);
    lighting[draw](frame);
    return Buffer.from(frame.pixels.buffer).toString('base64');
  });
  return [JSON.stringify(lighting.explored), knownBoundsOf(lighting.illuminate()), ...pictures];
}

/** The cells that no viewer has a line to, and that no lamp shines on. */
function hiddenCells({ map, turns, lamps }) {
  const visibility = new Visibility(map);
  const touched = new Set();
  for (const { x, y, range } of [...turns.map(({ x, y }) => ({ x, y })), ...lamps]) {
    const polygon = visibility.polygon(x, y, { range });
    for (let at = 0; at < polygon.length; at += 2) {
      const [ax, ay, bx, by] = [0, 1, 2, 3].map((part) => polygon[(at + part) % polygon.length]);
      const steps = Math.ceil(20 * Math.hypot(bx - ax, by - ay));
      for (let step = 0; step < steps; step++) {
        const [edgeX, edgeY] = [ax + ((bx - ax) * step) / steps, ay + ((by - ay) * step) / steps];
        for (const [dx, dy] of AROUND) touched.add(Math.floor(edgeY + dy) * WIDTH + Math.floor(edgeX + dx));
      }
    }
    const cells = visibility.visibleCells(x, y, { range });
    for (let at = 0; at < cells.length; at += 2) touched.add(cells[at + 1] * WIDTH + cells[at]);
  }
  return map.cells.map((_, index) => !touched.has(index));
}

test('what is hidden changes no picture, no crop and nothing that is remembered', () => {
  let changed = 0;
  holds(25, games, cellsOf(2), (game, others) => {
    const cells = hiddenCells(game).map((isHidden, index) => (isHidden ? others[index] : game.map.cells[index]));
    changed += cells.filter((solid, index) => solid !== game.map.cells[index]).length;
    expect(shownOf({ ...game, map: { ...game.map, cells } })).toEqual(shownOf(game));
  });
  expect(changed).toBeGreaterThan(200);
});

test('a wall in line of sight, but in the dark, changes nothing either', () => {
  const hall = (pillar) => ({
    map: {
      width: WIDTH,
      height: HEIGHT,
      cells: Array.from({ length: WIDTH * HEIGHT }, (_, at) => Number(at === pillar)),
    },
    turns: [{ x: 1.5, y: 1.5, darkvision: 2 }],
    lamps: [{ x: 12, y: 1.5, range: 2 }],
  });
  expect(shownOf(hall(7 * WIDTH + 6))).toEqual(shownOf(hall(-1)));
  expect(shownOf(hall(2 * WIDTH + 12))).not.toEqual(shownOf(hall(-1)));
});

test('the corner of a room does not tell what lies behind it', () => {
  const room = (corner) => ({
    map: {
      width: WIDTH,
      height: HEIGHT,
      cells: Array.from({ length: WIDTH * HEIGHT }, (_, at) =>
        at === 3 * WIDTH + 3 ? corner : Number(at % WIDTH >= 3 || at >= 3 * WIDTH),
      ),
    },
    turns: [{ x: 1.5, y: 1.5, range: 5 }],
    lamps: [],
  });
  expect(shownOf(room(0))).toEqual(shownOf(room(1)));
});

test('with no darkvision a range limits the eyes, and ambient light never extends them', () => {
  const visibility = new Visibility({ width: 20, height: 3, segments: [] });
  const seen = (eyes, lamp) => {
    const lights = [{ x: 15, y: 1.5, range: 2, ...lamp }];
    const lighting = new Lighting(visibility, { lights, viewers: [{ x: 1, y: 1.5, ...eyes }], ambient: 1 });
    return [2, 8, 15].map((x) => lighting.isInSight(x, 1.5));
  };
  expect(seen({})).toEqual([true, true, true]);
  expect(seen({ range: 3 })).toEqual([true, false, false]);
  expect(seen({ range: 3, darkvision: 0 })).toEqual([true, false, true]);
  expect(seen({ darkvision: 0 })).toEqual([false, false, true]);
  expect(seen({ darkvision: 0 }, { intensity: 0 })).toEqual([false, false, false]);
});

test('a wall that is dug out of sight stays in the picture as it was seen', () => {
  const cells = Array.from({ length: WIDTH * HEIGHT }, (_, at) => Number(at === WIDTH + 2));
  const visibility = new Visibility({ width: WIDTH, height: HEIGHT, cells });
  const lighting = new Lighting(visibility, { viewers: [{ x: 1.5, y: 1.5, range: 2 }] });
  lighting.explore();
  lighting.viewers = [{ x: 11.5, y: 6.5, range: 2 }];
  const [before, after] = [true, false].map((solid) => {
    const frame = new Frame(6 * WIDTH, 6 * HEIGHT);
    visibility.setCell(2, 1, solid);
    lighting.drawLightMap(frame);
    return frame.pixels;
  });
  expect(after).toEqual(before);
});

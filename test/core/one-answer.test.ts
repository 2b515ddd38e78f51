import fc from 'fast-check';
import { expect, test } from 'vitest';
import { toJson } from '../../src/encode/light-report.js';
import { toText } from '../../src/encode/light-text.js';
import { toSvg } from '../../src/encode/svg.js';
import { Frame, Lighting, Visibility, coverOf, litFloorOf } from '../../src/index.js';
import { covers, sees } from '../support/brute-force.js';
import { holds } from '../support/property.js';
import { grids } from '../support/scenes.js';

const SCALE = 9;
const maybe = (value) => fc.option(value, { nil: undefined, freq: 2 });
const style = fc.record({
  range: maybe(fc.constantFrom(2.2, 4.7)),
  direction: fc.constantFrom(0.3, 2, 4.1),
  fov: maybe(fc.constantFrom(1.1, 3.7)),
  shadows: fc.boolean(),
  steady: fc.boolean(),
});

/** From first principles. The ranges and angles above put no cell's centre on an edge. */
function reaches(map, light, x, y) {
  const { range = Infinity, direction, fov = 7 } = light;
  const isInCone = Math.acos(Math.cos(Math.atan2(y - light.y, x - light.x) - direction)) <= fov / 2;
  return (
    isInCone && Math.hypot(x - light.x, y - light.y) < range && (!light.shadows || sees(map, light.x, light.y, x, y))
  );
}

function distanceToOutline(polygon, x, y) {
  let least = Infinity;
  for (let at = 0; at < polygon.length; at += 2) {
    const [ax, ay, bx, by] = [0, 1, 2, 3].map((part) => polygon[(at + part) % polygon.length] - (part % 2 ? y : x));
    const share = Math.min(1, Math.max(0, (ax * (ax - bx) + ay * (ay - by)) / ((ax - bx) ** 2 + (ay - by) ** 2) || 0));
    least = Math.min(least, Math.hypot(ax + share * (bx - ax), ay + share * (by - ay)));
  }
  return least;
}

test('the picture, lightAt, JSON, SVG, text and the surveys agree on what is lit', () =>
  holds(150, grids, fc.array(style, { minLength: 1, maxLength: 2 }), ({ map, lights: spots }, styles) => {
    const lights = styles.map((more, index) => {
      const [x, y] = spots[index];
      return { x: Math.min(x + 0.137, map.width - 0.211), y: Math.min(y + 0.291, map.height - 0.173), ...more };
    });
    const visibility = new Visibility(map);
    const lighting = new Lighting(visibility, { lights: lights.map((light) => ({ ...light, intensity: 1e4 })) });
    const frame = new Frame(SCALE * map.width, SCALE * map.height);
    lighting.drawLightMap(frame);
    const level = lighting.illuminate();
    const json = JSON.parse(toJson(map, level, {})).lights.map(({ polygon }) => polygon.flat());
    const svg = Array.from(toSvg(visibility, level, {}).matchAll(/points="(.*?)"/g), ([, points]) => points);
    expect(svg).toEqual(json.map((polygon) => polygon.join(' ')));
    const text = Buffer.from(toText(visibility, level)).toString().split('\n');
    const survey = litFloorOf(visibility, lights);

    let unlit = 0;
    map.cells.forEach((isSolid, cell) => {
      const [column, row] = [cell % map.width, Math.floor(cell / map.width)];
      const [x, y] = [column + 0.5, row + 0.5];
      if (isSolid) return void expect(survey.values[cell]).toBe(0);
      const isLit = lights.some((light) => reaches(map, light, x, y));
      unlit += Number(!isLit);
      const answers = {
        lightAt: lighting.lightAt(x, y).brightness > 0,
        json: json.some((polygon) => covers(polygon, x, y)),
        survey: survey.values[cell] === 2,
        text: text[row][column] === '@' ? isLit : text[row][column] === '*',
      };
      expect(answers).toEqual({ lightAt: isLit, json: isLit, survey: isLit, text: isLit });
      // A pixel has an area, so it is dark only if no light is near its middle.
      const pixel = frame.pixels[Math.floor(SCALE * y) * frame.width + Math.floor(SCALE * x)];
      if (isLit) expect(pixel).toBeGreaterThan(0);
      else if (json.every((polygon) => distanceToOutline(polygon, x, y) > 1.5 / SCALE)) expect(pixel).toBe(0);
    });
    expect(survey.unlit).toBe(unlit);
    if (unlit === 0) expect(coverOf(visibility, { lights })).toEqual([]);
  }));

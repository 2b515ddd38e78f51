import { expect, test } from 'vitest';
import { Lighting, Visibility, polygonArea } from '../../src/index.js';

const size = { width: 400, height: 400 };
const camera = { scale: 4, offsetX: 0, offsetY: 0 };
const cells = Array.from({ length: 200 * 200 }, (_, cell) => Number(cell % 7 === 0 && cell % 1000 < 200));
const visibility = new Visibility({ width: 200, height: 200, cells });

function areaOf({ stride, vertices, indices, indexCount }) {
  let area = 0;
  for (let at = 0; at < indexCount; at += 3) {
    const corners = [...indices.subarray(at, at + 3)].flatMap((index) => [
      vertices[index * stride],
      vertices[index * stride + 1],
    ]);
    area += Math.abs(polygonArea(corners));
  }
  return area / camera.scale ** 2;
}

test.each([{ range: 9 }, { range: 30, direction: 1, fov: 4 }, { steady: true }, {}])(
  'a fan covers its polygon once: %o',
  (look) => {
    const light = { x: 50.3, y: 52.4, ...look };
    const { lights } = new Lighting(visibility, { lights: [light] }).triangles(size, camera);
    expect(areaOf(lights) / polygonArea(visibility.polygon(light.x, light.y, light))).toBeCloseTo(1, 4);
  },
);

test('a polygon of thousands of vertices is given whole', () => {
  const segments = Array.from({ length: 900 }, (_, index) => [5 + index / 10, 60, 5.05 + index / 10, 60]);
  const comb = new Visibility({ width: 100, height: 100, segments });
  const lighting = new Lighting(comb, { lights: [{ x: 50, y: 10 }] });
  for (let frame = 0; frame < 2; frame++) {
    expect(lighting.triangles(size, camera).lights.vertexCount).toBe(comb.polygon(50, 10).length / 2 + 2);
  }
});

test('frames share one object and its arrays, and lights outside the view are left out', () => {
  const light = { x: 50.3, y: 52.4, range: 9 };
  const lighting = new Lighting(visibility, { lights: [light, { x: 150.5, y: 52.5, range: 9, softness: 1 }] });
  const first = lighting.triangles(size, camera);
  const { vertices, vertexCount } = first.lights;
  expect(vertexCount).toBeGreaterThan(0);
  light.x = 110;
  expect(lighting.triangles(size, camera)).toBe(first);
  expect(first.lights.vertices).toBe(vertices);
  expect(first.lights.indexCount).toBe(0);
});

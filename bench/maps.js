import { readFileSync, readdirSync } from 'node:fs';
import { parseMap } from '../dist/index.js';
import { sharedMap, viewpoints } from './measure.js';

const sample = (name, text, points) => ({ name, text, map: parseMap(text), points });

export const sharedMaps = () =>
  readdirSync(sharedMap(''))
    .filter((name) => name.endsWith('.map'))
    .map((name) => sample(name.slice(0, -4), readFileSync(sharedMap(name), 'utf8'), viewpoints(sharedMap(name))));

/** None of these was used for tuning. */
export const generatedMaps = () =>
  [
    ['caves, 512x512', caves(512, 24)],
    ['caves, 1024x1024', caves(1024, 60)],
    ['2% scatter, 512x512', scatter(512, 0.02)],
    ['25% scatter, 512x512', scatter(512, 0.25)],
  ].map(([name, rows]) => sample(name, rows.join('\n'), floorCentres(rows, 500)));

export function random(seed) {
  return () => (seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0) / 2 ** 32;
}

function draw(side, isWall) {
  const row = Buffer.alloc(side);
  return Array.from({ length: side }, (_, y) => {
    for (let x = 0; x < side; x++) row[x] = isWall(x, y) ? 0x23 : 0x2e;
    return row.toString('latin1');
  });
}

export function scatter(side, share) {
  const next = random(side);
  return draw(side, () => next() < share);
}

/** Smooth blobs of rock, about `size` cells across. */
export function caves(side, size) {
  const next = random(size);
  const knots = Math.ceil(side / size) + 2;
  const heights = Array.from({ length: knots * knots }, next);
  const mix = (a, b, share) => a + (b - a) * share * share * (3 - 2 * share);
  return draw(side, (x, y) => {
    const at = Math.floor(y / size) * knots + Math.floor(x / size);
    const along = (from) => mix(heights[from], heights[from + 1], (x % size) / size);
    return mix(along(at), along(at + knots), (y % size) / size) > 0.62;
  });
}

export function floorCentres(rows, count) {
  const next = random(count);
  const points = [];
  while (points.length < count) {
    const [x, y] = [Math.floor(next() * rows[0].length), Math.floor(next() * rows.length)];
    if (rows[y][x] === '.') points.push([x + 0.5, y + 0.5]);
  }
  return points;
}

/** Short walls at any angle, many of them crossing. */
export function sticks(count) {
  const next = random(count);
  const side = 4 * Math.sqrt(count);
  const segments = Array.from({ length: count }, () => {
    const [x, y] = [next() * side, next() * side];
    return [x, y, x + 8 * next() - 4, y + 8 * next() - 4];
  });
  return { width: side, height: side, segments };
}

export const rowsOf = ({ width, height, cells }) =>
  Array.from({ length: height }, (_, y) =>
    Array.from(cells.subarray(y * width, (y + 1) * width), (solid) => (solid ? '#' : '.')).join(''),
  );

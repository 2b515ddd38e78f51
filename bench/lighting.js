import { readFileSync } from 'node:fs';
import { createCanvas } from '@napi-rs/canvas';
import { Frame, Lighting, Route, Visibility, Walk, parseMap } from '../dist/index.js';
import { fastest, garbageOf, hasShared, heading, row, sharedMap, skip } from './measure.js';

const VIEW = { width: 1280, height: 720 };
const [SCALE, RANGE] = [32, 7];

/** Rooms of 16×12 cells with doorways and pillars. */
function dungeon(side) {
  const isSolid = (x, y) =>
    (x % 16 === 0 && Math.abs((y % 12) - 6) > 1) ||
    (y % 12 === 0 && Math.abs((x % 16) - 8) > 1) ||
    (x % 8 === 4 && y % 6 === 3);
  const cells = Uint8Array.from({ length: side * side }, (_, cell) => isSolid(cell % side, Math.floor(cell / side)));
  return new Visibility({ width: side, height: side, cells });
}

/** A game's frame at a time: the camera, and lights that wander about the view. */
function game(visibility, count, speed = 1) {
  const lights = Array.from({ length: count }, (_, index) => ({
    x: 0,
    y: 0,
    range: RANGE,
    color: 0xffb868 - 0x1f0fd * (index % 7),
  }));
  const camera = { scale: SCALE, offsetX: 0, offsetY: 0 };
  let time = 0;
  const advance = () => {
    time++;
    const [left, top] = [40 + 30 * Math.sin(speed * time * 0.004), 40 + 20 * Math.sin(speed * time * 0.003)];
    Object.assign(camera, { offsetX: -left * SCALE, offsetY: -top * SCALE });
    lights.forEach((light, index) => {
      light.x = left + 20 + 19 * Math.sin(2.4 * index + 0.011 * time) * Number(index > 0);
      light.y = top + 11 + 10 * Math.cos(1.7 * index + 0.013 * time) * Number(index > 0);
      while (visibility.isSolid(light.x, light.y)) [light.x, light.y] = [light.x + 0.6, light.y + 0.6];
    });
  };
  return { lights, camera, advance };
}

/** Milliseconds a frame for each, in turns, as the best of several rounds over the same frames. */
function race(frames, ...makers) {
  const best = makers.map(() => Infinity);
  for (let round = 0; round < 4; round++) {
    makers.forEach((make, index) => {
      const next = make();
      for (let frame = 0; frame < 5; frame++) next();
      const start = performance.now();
      for (let frame = 0; frame < frames; frame++) next();
      best[index] = Math.min(best[index], (performance.now() - start) / frames);
    });
  }
  return best;
}

function ours(visibility, count, { method = 'drawLightMap', speed, fog, ...options } = {}) {
  const { lights, camera, advance } = game(visibility, count, speed);
  const lighting = new Lighting(visibility, { lights, viewers: fog && lights.slice(0, 1), ...options });
  const picture =
    method === 'draw'
      ? new Frame(VIEW.width, VIEW.height)
      : { ...VIEW, data: new Uint8ClampedArray(4 * VIEW.width * VIEW.height) };
  return () => (advance(), lighting[method](picture, camera));
}

/** The same polygons, filled with radial gradients and added. */
function skia(visibility, count) {
  const { lights, camera, advance } = game(visibility, count);
  const canvas = createCanvas(VIEW.width, VIEW.height);
  const context = canvas.getContext('2d');
  const polygon = new Float64Array(1 << 14);
  return () => {
    advance();
    context.reset();
    context.fillRect(0, 0, VIEW.width, VIEW.height);
    context.setTransform(SCALE, 0, 0, SCALE, camera.offsetX, camera.offsetY);
    context.globalCompositeOperation = 'lighter';
    for (const { x, y, color } of lights) {
      const gradient = context.createRadialGradient(x, y, 0, x, y, RANGE);
      gradient.addColorStop(0, `#${color.toString(16)}`);
      gradient.addColorStop(1, '#000');
      context.fillStyle = gradient;
      context.beginPath();
      const corners = visibility.polygonInto(polygon, x, y, { range: RANGE });
      for (let at = 0; at < 2 * corners; at += 2) context.lineTo(polygon[at], polygon[at + 1]);
      context.fill();
    }
    return canvas.data();
  };
}

/** Milliseconds and bytes of heap a frame. The frames are worked out first, since `advance` itself allocates. */
function triangles(visibility, count, frames = 200, rounds = 10) {
  const { lights, camera, advance } = game(visibility, count);
  const lighting = new Lighting(visibility, { lights });
  const script = Array.from({ length: frames }, () => {
    advance();
    return Float64Array.of(...lights.flatMap(({ x, y }) => [x, y]), camera.offsetX, camera.offsetY);
  });
  const play = (places) => {
    for (let index = 0; index < count; index++) {
      lights[index].x = places[2 * index];
      lights[index].y = places[2 * index + 1];
    }
    camera.offsetX = places[2 * count];
    camera.offsetY = places[2 * count + 1];
    lighting.triangles(VIEW, camera);
  };
  const time = fastest(() => script.forEach(play), 2500) / frames;
  const bytes = garbageOf(() => {
    for (let round = 0; round < rounds; round++) script.forEach(play);
  });
  return { time, bytes: bytes / (rounds * frames) };
}

function savedWalk(visibility, stride) {
  const route = new Route(
    [
      { x: 62.5, y: 40.5 },
      { x: 200.5, y: 225.5 },
    ].map((point) => nearestFloor(visibility, point)),
    visibility,
  );
  const [walk, lighting] = [new Walk(route, { range: 20 }, visibility), new Lighting(visibility)];
  const start = performance.now();
  for (let along = 0; along <= route.length; along += stride) {
    lighting.viewers = [walk.goTo(along)];
    lighting.explore();
  }
  return {
    bytes: JSON.stringify(lighting.explored).length,
    each: ((performance.now() - start) * stride) / route.length,
    cells: route.length,
  };
}

function nearestFloor(visibility, { x, y }) {
  while (visibility.isSolid(x, y)) x += x < 128 ? 1 : -1;
  return { x, y };
}

export default function run() {
  heading('A game at 1280x720: lights of range 7 at 32 pixels a cell, all moving');
  const [small, large] = [dungeon(128), dungeon(1024)];
  const ms = (time) => `${time.toFixed(1)} ms`;
  for (const count of [20, 50]) {
    const [time, peer] = race(
      40,
      () => ours(small, count),
      () => skia(small, count),
    );
    row(
      `drawLightMap, ${count} lights`,
      ms(time),
      `Skia ${ms(peer)}, ${(peer / time).toFixed(1)}x`,
      'at least 2x',
      peer >= 2 * time,
    );
  }
  for (const count of [20, 50]) {
    const { time, bytes } = triangles(small, count);
    // Measuring takes a few bytes a frame, and the smallest object takes 16.
    row(
      `triangles, ${count} lights`,
      `${time.toFixed(2)} ms`,
      `${bytes.toFixed(0)} bytes of heap a frame`,
      'none',
      bytes < 16,
    );
  }
  const [near, far, fogged] = race(
    40,
    () => ours(small, 20),
    () => ours(large, 20),
    () => ours(small, 20, { fog: true }),
  );
  row('the same on 64 times the area', ms(far), `${(far / near).toFixed(2)}x`, 'at most 1.2x', far <= 1.2 * near);
  row('the same under fog', ms(fogged));
  const art = {
    width: 4096,
    height: 4096,
    data: new Uint8ClampedArray(4 * 4096 ** 2).map((_, at) => 128 + (at % 127)),
  };
  for (const [name, options] of Object.entries({
    plain: {},
    art: { art },
    fog: { fog: true },
    'art and fog': { art, fog: true },
  })) {
    const [standing, scrolling] = race(
      60,
      ...[0, 1].map((speed) => () => ours(small, 20, { method: 'draw', speed, ...options })),
    );
    const ratio = scrolling / standing;
    row(
      `draw, scrolling, ${name}`,
      ms(scrolling),
      `standing ${ms(standing)}, ${ratio.toFixed(2)}x`,
      'at most 1.3x',
      ratio <= 1.3,
    );
  }

  if (!hasShared) return skip('explored', 'needs den520d.map');
  const text = readFileSync(sharedMap('den520d.map'), 'utf8');
  for (const stride of [0.02, 0.5]) {
    const { bytes, each, cells } = savedWalk(new Visibility(parseMap(text)), stride);
    const how = `${cells.toFixed(0)} cells, ${each.toFixed(2)} ms a look`;
    row(`explored of den520d, steps of ${stride}`, `${(bytes / 1000).toFixed(0)} KB`, how, 'under 100 KB', bytes < 1e5);
  }
}

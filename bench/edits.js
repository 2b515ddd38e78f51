import { readFileSync } from 'node:fs';
import { FOV } from 'rot-js';
import { Visibility, parseMap } from '../dist/index.js';
import { caves, random } from './maps.js';
import { fastest, hasShared, heading, micro, row, sharedMap } from './measure.js';

const out = new Float64Array(1 << 18);

function floorCells({ width, height, cells }, count) {
  const next = random(count);
  const spots = [];
  while (spots.length < count) {
    const [x, y] = [Math.floor(next() * (width - 1)), Math.floor(next() * height)];
    if (!cells[y * width + x]) spots.push([x, y]);
  }
  return spots;
}

/** Milliseconds to flip the cell beside a spot and look from there. Each round of spots is new to the mesh. */
function turn(map, look) {
  const [visibility, spots] = [new Visibility(map), floorCells(map, 40_000)];
  let at = 0;
  const flip = (x, y) => {
    visibility.setCell(x + 1, y, !visibility.isSolid(x + 1, y));
    look(visibility, x + 0.5, y + 0.5);
  };
  const round = () => {
    const some = spots.slice(at, (at += 500));
    for (let pass = 0; pass < 2; pass++) for (const [x, y] of some) flip(x, y);
  };
  const times = Array.from({ length: 60 }, () => fastest(round, 0));
  return times.sort((a, b) => a - b)[20] / 1000;
}

function tiled({ width, height, cells }, times) {
  const cellAt = (_, at) => cells[(Math.floor(at / (times * width)) % height) * width + (at % width)];
  return {
    width: times * width,
    height: times * height,
    cells: Uint8Array.from({ length: times ** 2 * cells.length }, cellAt),
  };
}

function crates(map) {
  const visibility = new Visibility(map);
  const spots = floorCells(map, 130);
  const box = ([x, y], time) => {
    const corner = (side) => [
      x + 0.5 + Math.cos(time) + 0.6 * Math.cos(time + (side * Math.PI) / 2),
      y + 0.5 + 0.6 * Math.sin(time + (side * Math.PI) / 2),
    ];
    return [0, 1, 2, 3].map((side) => [...corner(side), ...corner(side + 1)]);
  };
  const ids = spots.slice(30).map((spot) => visibility.addWalls(box(spot, 0)));
  const moves = Array.from({ length: 40 }, (_, frame) => spots.slice(30).map((spot) => box(spot, frame / 6)));
  const frame = (boxes) => {
    ids.forEach((id, index) => visibility.moveWalls(id, boxes[index]));
    for (let guard = 0; guard < 30; guard++) {
      visibility.polygonInto(out, spots[guard][0] + 0.5, spots[guard][1] + 0.5, {
        direction: guard,
        fov: Math.PI / 2,
        range: 20,
      });
    }
  };
  return fastest(() => moves.forEach(frame), 1500) / moves.length;
}

const queryTime = (visibility, spots) =>
  fastest(() => spots.forEach(([x, y]) => visibility.polygonInto(out, x + 0.5, y + 0.5))) / spots.length;

/** The bytes of all the typed arrays and lists that an object leads to. */
function bytesOf(value, seen = new Set()) {
  if (typeof value !== 'object' || value === null || seen.has(value.buffer ?? value)) return 0;
  seen.add(value.buffer ?? value);
  const parts = value instanceof Map ? [...value.values()] : ArrayBuffer.isView(value) ? [] : Object.values(value);
  return parts.reduce((sum, part) => sum + 8 + bytesOf(part, seen), value.buffer?.byteLength ?? 0);
}

function wear(map, preparing) {
  const [visibility, next] = [new Visibility(map), random(7)];
  const flipped = [];
  let slowest = 0;
  for (let edit = 0; edit < 1e6; edit++) {
    const isUndo = flipped.length > 2000;
    const [x, y] = isUndo ? flipped.shift() : [Math.floor(next() * map.width), Math.floor(next() * map.height)];
    if (!isUndo) flipped.push([x, y]);
    const start = performance.now();
    visibility.setCell(x, y, !visibility.isSolid(x, y));
    slowest = Math.max(slowest, performance.now() - start);
  }
  const [fresh, spots] = [new Visibility(visibility.toMap()), floorCells(map, 1000)];
  const [query, memory] = [
    queryTime(visibility, spots) / queryTime(fresh, spots),
    bytesOf(visibility) / bytesOf(fresh),
  ];
  row('after a million edits: a query', `${query.toFixed(2)}x a fresh map`, '', 'at most 1.25x', query <= 1.25);
  row('  memory', `${memory.toFixed(2)}x a fresh map`, '', 'at most 1.25x', memory <= 1.25);
  row(
    '  the slowest edit',
    `${slowest.toFixed(2)} ms`,
    `a rebuild: ${preparing.toFixed(1)} ms`,
    'less',
    slowest < preparing,
  );
}

export default async function run() {
  heading(`Edits, on ${hasShared ? 'Berlin_0_512.map' : 'generated caves'}`);
  const text = hasShared ? readFileSync(sharedMap('Berlin_0_512.map'), 'utf8') : caves(512, 12).join('\n');
  const map = parseMap(text);
  const preparing = fastest(() => new Visibility(map), 1500);
  row('preparing', `${preparing.toFixed(1)} ms`);

  const polygon = (visibility, x, y) => visibility.polygonInto(out, x, y, { range: 20 });
  const [small, large] = [turn(map, polygon), turn(tiled(map, 4), polygon)];
  row(
    'setCell, and a polygon of range 20',
    micro(small),
    `${(preparing / small).toFixed(0)}x as fast as preparing`,
    'at least 300x',
    preparing >= 300 * small,
  );
  row(
    '  on 16 times the area',
    micro(large),
    `${(large / small).toFixed(2)}x as long`,
    'at most 2x',
    large <= 2 * small,
  );

  const cells = turn(map, (visibility, x, y) => visibility.visibleCells(x, y, { range: 20 }));
  const fov = new FOV.PreciseShadowcasting((x, y) => x >= 0 && x < map.width && map.cells[y * map.width + x] === 0);
  const spots = floorCells(map, 500);
  const peer = fastest(() => spots.forEach(([x, y]) => fov.compute(x, y, 20, () => {}))) / spots.length;
  row(
    'setCell, and visibleCells at range 20',
    micro(cells),
    `rot.js precise ${micro(peer)}, ${(peer / cells).toFixed(1)}x`,
    'at least 2x',
    peer >= 2 * cells,
  );

  const moving = crates(map);
  row(
    'move 100 crates, and 30 cones',
    `${moving.toFixed(2)} ms`,
    `${(moving / preparing).toFixed(2)} of preparing`,
    'at most 0.25',
    moving <= preparing / 4,
  );
  wear(map, preparing);
}

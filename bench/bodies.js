// Paths for a disc in a moving world, beside Recast's tile cache and Detour's search, compiled to WebAssembly.
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { NavMeshQuery, init } from 'recast-navigation';
import { generateTileCache } from 'recast-navigation/generators';
import { Pathfinder, Visibility, parseMap } from '../dist/index.js';
import { caves, floorCentres, random, rowsOf, scatter } from './maps.js';
import { SHARED, garbageOf, heading, mean, micro, percentile, row, skip } from './measure.js';

const RADIUS = 0.25;
const TRIPS = 400;
const ROUNDS = 4;

/** Four walls round a centre. */
const crateAt = ([x, y], halfWidth = 0.4, halfHeight = halfWidth) => {
  const [left, top, right, bottom] = [x - halfWidth, y - halfHeight, x + halfWidth, y + halfHeight];
  return [left, top, right, top, right, top, right, bottom, right, bottom, left, bottom, left, bottom, left, top];
};

const lengthOf = (points) =>
  points.reduce((sum, [x, y], at) => (at ? sum + Math.hypot(x - points[at - 1][0], y - points[at - 1][1]) : 0), 0);
const pointsOf = (path) => Array.from({ length: path.length / 2 }, (_, at) => [path[2 * at], path[2 * at + 1]]);

function ours(map) {
  const visibility = new Visibility(map);
  const finder = new Pathfinder(visibility, { radius: RADIUS });
  const ids = [];
  return {
    place: (crates) =>
      crates.forEach((crate, at) => {
        if (at < ids.length) visibility.moveWalls(ids[at], crateAt(...crate));
        else ids.push(visibility.addWalls(crateAt(...crate)));
      }),
    path: (trip, closest) => finder.path(trip[0], trip[1], trip[2], trip[3], { closest }),
    points: (path) => path && pointsOf(path),
    visibility,
  };
}

function recast(map) {
  const [positions, indices] = [[], []];
  map.cells.forEach((solid, cell) => {
    if (solid) return;
    const [x, z, first] = [cell % map.width, Math.floor(cell / map.width), positions.length / 3];
    positions.push(x, 0, z, x, 0, z + 1, x + 1, 0, z + 1, x + 1, 0, z);
    indices.push(first, first + 1, first + 2, first, first + 2, first + 3);
  });
  const settings = { cs: 0.125, ch: 0.25, tileSize: 64, walkableRadius: 2, expectedLayersPerTile: 1, maxObstacles: 64 };
  const { navMesh, tileCache } = generateTileCache(positions, indices, settings);
  const query = new NavMeshQuery(navMesh, { maxNodes: 16384 });
  const limits = { maxPathPolys: 2048, maxStraightPathPoints: 512 };
  let obstacles = [];
  return {
    place(crates) {
      for (const obstacle of obstacles) tileCache.removeObstacle(obstacle);
      // The tile cache does not widen an obstacle by the agent's radius.
      obstacles = crates.map(([[x, z], halfWidth = 0.4, halfHeight = halfWidth]) => {
        const half = { x: halfWidth + RADIUS, y: 1, z: halfHeight + RADIUS };
        return tileCache.addBoxObstacle({ x, y: 0, z }, half, 0).obstacle;
      });
      while (!tileCache.update(navMesh).upToDate);
    },
    // Detour always ends at the closest polygon that it can reach.
    path: ([ax, az, bx, bz]) => query.computePath({ x: ax, y: 0, z: az }, { x: bx, y: 0, z: bz }, limits),
    points: ({ path }) => path.map(({ x, z }) => [x, z]),
  };
}

/** The times of the last round, in which the crates move before every path. */
function timesOf(planner, trips, cratesAt, closest) {
  const timeOf = (trip, at) => {
    planner.place(cratesAt(at));
    const start = performance.now();
    planner.path(trip, closest);
    return performance.now() - start;
  };
  return Array.from({ length: ROUNDS }, () => trips.map(timeOf)).at(-1);
}

function compare(work, our, their, target) {
  const beside = `Recast ${micro(their)}, ${(their / our).toFixed(2)}x`;
  row(work, micro(our), beside, `at least ${target}x`, their / our >= target);
}

/** Against the exact path for a point, which no disc can beat. The true excess is smaller still. */
function compareLengths(planners, trips) {
  const point = new Pathfinder(planners[0].visibility);
  const [our, their] = planners.map((planner) => {
    planner.place([]);
    const excess = trips.flatMap((trip) => {
      const points = planner.points(planner.path(trip, false));
      const arrives = points?.length > 0 && lengthOf([points.at(-1), trip.slice(2)]) < 0.5;
      return arrives ? [100 * (lengthOf(points) / lengthOf(pointsOf(point.path(...trip))) - 1)] : [];
    });
    return `${mean(excess).toFixed(1)}%, at worst ${Math.max(...excess).toFixed(0)}%`;
  });
  row("longer than a point's path", our, `Recast ${their}`);
}

function level(name, map, gates) {
  heading(`Paths for a radius of ${RADIUS} while ten crates move, on ${name}`);
  const spots = floorCentres(rowsOf(map), 2 * TRIPS + 10);
  const point = new Pathfinder(new Visibility(map));
  const trips = Array.from({ length: TRIPS }, (_, at) => [...spots[2 * at], ...spots[2 * at + 1]]).filter((trip) =>
    point.path(...trip),
  );
  const phases = Array.from({ length: 10 }, random(10));
  const moving = (frame) =>
    spots.slice(-10).map(([x, y], at) => {
      const angle = 0.05 * frame + 7 * phases[at];
      return [[x + Math.cos(angle), y + Math.sin(angle)]];
    });
  const planners = [ours(map), recast(map)];
  compareLengths(planners, trips);
  const [our, their] = planners.map((planner) => timesOf(planner, trips, moving, false));
  compare('mean', mean(our), mean(their), 2);
  compare('99th percentile', percentile(our, 99), percentile(their, 99), 1);
  const bytes = garbageOf(() => trips.forEach((trip) => planners[0].path(trip, false))) / trips.length;
  const result = mean(trips.map((trip) => planners[0].path(trip, false)?.byteLength ?? 0));
  row('garbage', `${bytes.toFixed(0)} bytes`, `beside a result of ${result.toFixed(0)} bytes`);
  if (!gates) return;

  // A crate in each gate leaves a gap of about 0.3 on both sides.
  const blocking = (frame) => gates.map(({ y, half }) => [[140.5, y + 0.05 * Math.sin(frame)], 0.4, half - 0.3]);
  const across = trips.filter(([ax, , bx]) => ax < 140 !== bx < 140);
  const [ourClosest, theirClosest] = planners.map((planner) => mean(timesOf(planner, across, blocking, true)));
  compare('closest, with the gates blocked', ourClosest, theirClosest, 1);
}

/** The runs of floor in one column. */
function gatesOf(map, x) {
  const column = rowsOf(map)
    .map((line) => line[x])
    .join('');
  return [...column.matchAll(/\.+/g)].map(({ index, 0: { length } }) => ({ y: index + length / 2, half: length / 2 }));
}

export default async function run() {
  await init();
  const file = join(SHARED, 'stealth.json');
  if (existsSync(file)) {
    const stealth = parseMap(readFileSync(file));
    level('the stealth level', stealth, gatesOf(stealth, 140));
  } else skip('the stealth level', `there is no ${file}`);
  level('caves of 256x256', parseMap(caves(256, 8).join('\n')));
  level('10% scatter, 128x128', parseMap(scatter(128, 0.1).join('\n')));
}

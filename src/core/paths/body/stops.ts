import FlatQueue from 'flatqueue';
import { squaredDistanceToSegment, type Point } from '../../geometry/index.js';
import { clamp } from '../../math.js';
import { LIGHT, across, next, triangleOf } from '../../visibility/index.js';
import type { Clearance, Edge } from './clearance.js';

/** The points with x × normal.x + y × normal.y = offset. */
interface Line extends Point {
  offset: number;
}

/**
 * The places at which a disc may be stopped on its way to a goal, nearest first: where it touches one wall squarely, or
 * two. `counts` picks the walls, by the corners that face them.
 */
export function* stopsNear(
  clearance: Clearance,
  radius: number,
  goal: Point,
  counts: (corner: number) => boolean,
): Generator<Point, void> {
  const stops = new FlatQueue<Point>();
  function* nearerThan(distance: number) {
    while (stops.length > 0 && stops.peekValue()! <= distance) {
      const stop = stops.pop()!;
      if (clearance.fits(radius, stop.x, stop.y)) yield stop;
    }
  }
  for (const { corner, distance } of wallsByDistance(clearance, goal)) {
    yield* nearerThan(distance - radius);
    if (!counts(corner)) continue;
    const wall = clearance.edgeAt(corner);
    const others = clearance.wallsNear(corner, 2 * radius + clearance.slack, wall);
    for (const stop of [...squareStops(wall, radius, goal), ...others.flatMap((other) => jams(wall, other, radius))]) {
      if (Number.isFinite(stop.x + stop.y)) stops.push(stop, Math.hypot(stop.x - goal.x, stop.y - goal.y));
    }
  }
  yield* nearerThan(Infinity);
}

/** Best first through the triangles of the map, solid or not. */
function* wallsByDistance(clearance: Clearance, { x, y }: Point) {
  const { mesh } = clearance;
  mesh.points.place(LIGHT, clamp(x, 0, mesh.width), clamp(y, 0, mesh.height));
  const found = mesh.locator.locate(LIGHT);
  const edges = new FlatQueue<number>();
  const visited = new Set<number>();
  const enter = (corner: number) => {
    if (visited.has(triangleOf(corner))) return;
    visited.add(triangleOf(corner));
    for (let edge = 0; edge < 3; edge++, corner = next(corner)) {
      const [ax, ay, bx, by] = clearance.edgeAt(corner);
      edges.push(corner, Math.sqrt(squaredDistanceToSegment(ax - x, ay - y, bx - x, by - y)));
    }
  };
  for (enter(found ^ (found >> 31)); edges.length > 0;) {
    const [distance, corner] = [edges.peekValue()!, edges.pop()!];
    if (mesh.isOpen(corner) && mesh.stopsBodies(corner)) yield { corner, distance };
    if (mesh.contains(mesh.pointAt[next(corner)]) || mesh.contains(mesh.pointAt[next(next(corner))])) {
      enter(across(mesh, corner));
    }
  }
}

/** A disc that touches a wall is on a line beside it, or on a circle round an end. Each end starts some wall. */
function besideOf([ax, ay, bx, by]: Edge, radius: number): Line {
  const length = Math.hypot(bx - ax, by - ay);
  const [x, y] = [(ay - by) / length, (bx - ax) / length];
  return { x, y, offset: ax * x + ay * y + radius };
}

const footOn = (line: Line, { x, y }: Point): Point => {
  const gap = line.offset - x * line.x - y * line.y;
  return { x: x + gap * line.x, y: y + gap * line.y };
};

function squareStops(wall: Edge, radius: number, goal: Point): Point[] {
  const [x, y] = wall;
  const angle = Math.atan2(goal.y - y, goal.x - x);
  return [footOn(besideOf(wall, radius), goal), { x: x + radius * Math.cos(angle), y: y + radius * Math.sin(angle) }];
}

/** Where a disc touches two walls. Some of these are not numbers, or lie past a wall's end. */
function jams(wall: Edge, other: Edge, radius: number): Point[] {
  const [a, b] = [besideOf(wall, radius), besideOf(other, radius)];
  const [start, otherStart] = [wall, other].map(([x, y]) => ({ x, y }));
  const [dx, dy] = [otherStart.x - start.x, otherStart.y - start.y];
  const apart = Math.hypot(dx, dy);
  const halfway = { x: dx / apart, y: dy / apart, offset: (start.x * dx + start.y * dy) / apart + apart / 2 };
  const onCircle = (line: Line, centre: Point) => {
    const { x, y } = footOn(line, centre);
    const half = Math.sqrt(Math.max(radius ** 2 - (x - centre.x) ** 2 - (y - centre.y) ** 2, 0));
    return [half, -half].map((along) => ({ x: x - along * line.y, y: y + along * line.x }));
  };
  const sine = a.x * b.y - a.y * b.x;
  const crossing = { x: (a.offset * b.y - b.offset * a.y) / sine, y: (a.x * b.offset - b.x * a.offset) / sine };
  return [crossing, ...onCircle(a, otherStart), ...onCircle(b, start), ...onCircle(halfway, start)];
}

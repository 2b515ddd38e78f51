import type { WallMap } from '../maps/map.js';
import { mix, type Point } from '../math.js';
import type { Visibility } from '../visibility/visibility.js';

/** A walk through waypoints, at an even pace. On a map of cells it goes around the walls between them. */
export class Route {
  readonly length: number;
  private readonly points: Point[];
  /** How far along each point lies. */
  private readonly distances = [0];

  constructor(waypoints: Point[], map: WallMap, visibility: Visibility) {
    const sees = (a: Point, b: Point) => visibility.canSee(a.x, a.y, b.x, b.y);
    this.points = waypoints.flatMap((to, index) => {
      const from = waypoints[index - 1];
      return index === 0 || sees(from, to) ? to : straighten([from, ...cellsBetween(from, to, map), to], sees).slice(1);
    });
    for (let end = 1; end < this.points.length; end++) {
      const [a, b] = [this.points[end - 1], this.points[end]];
      this.distances.push(this.distances[end - 1] + Math.hypot(b.x - a.x, b.y - a.y));
    }
    this.length = this.distances.at(-1)!;
  }

  at(distance: number): Point {
    const { points, distances } = this;
    const end = distances.findIndex((along) => along > distance);
    if (end <= 0) return points.at(end)!;
    const share = (distance - distances[end - 1]) / (distances[end] - distances[end - 1]);
    return { x: mix(points[end - 1].x, points[end].x, share), y: mix(points[end - 1].y, points[end].y, share) };
  }
}

/** The centres of the cells on a shortest way, by breadth-first search. None if there are no cells, or no way. */
function cellsBetween(from: Point, to: Point, { cells, width, height }: WallMap): Point[] {
  if (!cells) return [];
  const cellOf = ({ x, y }: Point) => Math.min(Math.floor(y), height - 1) * width + Math.min(Math.floor(x), width - 1);
  const [start, goal] = [cellOf(from), cellOf(to)];
  const towardsGoal = new Int32Array(cells.length).fill(-1);
  const queue = new Int32Array(cells.length).fill(goal, 0, 1);
  towardsGoal[goal] = goal;
  for (let head = 0, tail = 1; head < tail && towardsGoal[start] < 0; head++) {
    const cell = queue[head];
    const column = cell % width;
    for (const next of [column > 0 ? cell - 1 : -1, column < width - 1 ? cell + 1 : -1, cell - width, cell + width]) {
      if (next < 0 || next >= cells.length || cells[next] || towardsGoal[next] >= 0) continue;
      towardsGoal[next] = cell;
      queue[tail++] = next;
    }
  }
  const way: Point[] = [];
  for (let cell = start; towardsGoal[cell] >= 0 && cell !== goal; cell = towardsGoal[cell]) {
    way.push({ x: (cell % width) + 0.5, y: Math.floor(cell / width) + 0.5 });
  }
  return way;
}

/** Keeps only the points at which the way must turn to stay clear of the walls. */
function straighten(way: Point[], sees: (a: Point, b: Point) => boolean): Point[] {
  const CLEARANCE = 0.3;
  const isWide = (a: Point, b: Point) =>
    [-CLEARANCE, CLEARANCE].every((dx) =>
      [-CLEARANCE, CLEARANCE].every((dy) => sees({ x: a.x + dx, y: a.y + dy }, { x: b.x + dx, y: b.y + dy })),
    );
  const turns = [way[0]];
  for (let next = 2; next < way.length; next++) if (!isWide(turns.at(-1)!, way[next])) turns.push(way[next - 1]);
  return [...turns, way.at(-1)!];
}

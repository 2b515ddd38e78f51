/**
 * Paths that stay on explored floor: A* on a lattice of points (Hart, Nilsson and Raphael, "A Formal Basis for the
 * Heuristic Determination of Minimum Cost Paths", 1968), followed by string pulling.
 */
import FlatQueue from 'flatqueue';
import type { Point } from '../geometry/index.js';
import { areaContains, type ExploredArea } from '../light/index.js';
import { mix } from '../math.js';
import { canStep, paceOn } from '../paths/index.js';
import type { Visibility } from '../visibility/index.js';

/** In paces: the lattice's spacing, which is also the narrowest gap that it is sure to find. */
const SPACING = 1 / 3;
// prettier-ignore
const NEIGHBOURS = [[1, 0], [0, 1], [-1, 0], [0, -1], [1, 1], [1, -1], [-1, 1], [-1, -1]];

interface Node extends Point {
  cost: number;
  parent: Node | undefined;
  isClosed: boolean;
}

const distance = (a: Point, b: Point) => Math.sqrt((a.x - b.x) ** 2 + (a.y - b.y) ** 2);

export class KnownFloor {
  private readonly spacing: number;
  /** The explored area is stored at limited resolution, so it can end this far short of a wall. */
  private readonly margin: number;

  constructor(
    private readonly visibility: Visibility,
    private readonly explored: ExploredArea,
  ) {
    this.spacing = SPACING * paceOn(visibility);
    this.margin = 3 * Math.max(0, ...explored.regions.map(({ grain }) => grain));
  }

  has({ x, y }: Point): boolean {
    const { explored, margin, visibility } = this;
    if (areaContains(explored, x, y)) return true;
    return NEIGHBOURS.some(([dx, dy]) => {
      const [nearX, nearY] = [x + dx * margin, y + dy * margin];
      return areaContains(explored, nearX, nearY) && visibility.canSee(x, y, nearX, nearY);
    });
  }

  /** Whether a polyline stays on explored floor. The first point is exempt: a walker with no light cannot see it. */
  containsPath(points: Point[]): boolean {
    return points.slice(1).every((to, index) => {
      const from = points[index];
      const count = Math.ceil((3 * distance(from, to)) / this.spacing);
      for (let step = count; step > 0; step--) {
        if (!this.has({ x: mix(from.x, to.x, step / count), y: mix(from.y, to.y, step / count) })) return false;
      }
      return true;
    });
  }

  /** A short path's waypoints, without `start`. It is not always the shortest. */
  path(start: Point, goal: Point): Point[] | undefined {
    if (!this.has(goal)) return undefined;
    const { spacing } = this;
    const nodes = new Map<string, Node | undefined>();
    const queue = new FlatQueue<Node>();
    const first: Node = { x: start.x, y: start.y, cost: 0, parent: undefined, isClosed: false };
    for (let node: Node | undefined = first; node; node = queue.pop()) {
      if (node.isClosed) continue;
      node.isClosed = true;
      if (distance(node, goal) < 2 * spacing && canStep(this.visibility, node, goal)) {
        return this.pullString(node, goal);
      }
      const [column, row] = [Math.floor(node.x / spacing), Math.floor(node.y / spacing)];
      for (const [dx, dy] of NEIGHBOURS) {
        const key = `${column + dx} ${row + dy}`;
        if (!nodes.has(key)) nodes.set(key, this.nodeAt(column + dx, row + dy));
        const other = nodes.get(key);
        const cost = other ? node.cost + distance(node, other) : Infinity;
        if (!other || other.isClosed || cost >= other.cost || !canStep(this.visibility, node, other)) continue;
        other.cost = cost;
        other.parent = node;
        queue.push(other, cost + distance(other, goal));
      }
    }
    return undefined;
  }

  /** Lattice points are slightly off-centre in their squares, so that none lies on a wall through a cell's middle. */
  private nodeAt(column: number, row: number): Node | undefined {
    const point = { x: (column + 0.53) * this.spacing, y: (row + 0.46) * this.spacing };
    return this.has(point) ? { ...point, cost: Infinity, parent: undefined, isClosed: false } : undefined;
  }

  /** String pulling: drops each waypoint that the path can skip in a straight line. */
  private pullString(last: Node, goal: Point): Point[] {
    const kept = [goal];
    for (let node = last; node.parent; node = node.parent) {
      const line = [node.parent, kept.at(-1)!] as const;
      if (!canStep(this.visibility, ...line) || !this.containsPath([...line])) kept.push({ x: node.x, y: node.y });
    }
    return kept.reverse();
  }
}

/**
 * Finds where a disc can cross the edges of the mesh, from the walls alone. The method is fire2d's own. It is exact on
 * any triangulation but many times slower than the triangle width, so it is only the search's fallback.
 *
 * A gate is an interval of an edge on which the disc is clear of the walls. Two gates of one triangle are connected
 * unless a gap narrower than the disc lies between them.
 */
import { crossingOf, nearestOnSegment, type Point } from '../../geometry/index.js';
import { mix } from '../../math.js';
import { edgeOf } from '../components.js';
import type { Clearance } from './clearance.js';

/** An interval of an edge, represented by its midpoint. */
export interface Gate extends Point {
  id: number;
  isReached: boolean;
}

export class Gates {
  readonly all: Gate[] = [];
  /** Whether a search has reached every gate that it can. */
  isExhausted = false;
  private readonly byEdge = new Map<number, Gate[]>();

  constructor(
    private readonly clearance: Clearance,
    private readonly radius: number,
  ) {}

  triangleAt(point: Point): number {
    return this.clearance.locate(point) & ~3;
  }

  /** The gates round a triangle that the disc can reach from a point in it, each with the corner that faces it. */
  from(point: Point, triangle: number): [Gate, number][] {
    return [triangle, triangle + 1, triangle + 2].flatMap((corner) =>
      this.gatesOn(corner)
        .filter((gate) => gate !== point && this.connects(triangle, point, gate))
        .map((gate): [Gate, number] => [gate, corner]),
    );
  }

  /** Whether the line between two points of a triangle crosses no narrow gap. */
  connects(triangle: number, from: Point, to: Point): boolean {
    const { clearance, radius } = this;
    const diameter = 2 * radius - clearance.tolerance;
    clearance.findWalls(triangle, from, to, diameter);
    const walls = Array.from(clearance.walls.subarray(0, clearance.wallCount), (wall) => clearance.endsOf(wall));
    return !walls.flat().some((end) =>
      walls.some((wall) => {
        const foot = nearestOnSegment(end, ...wall);
        return (
          (foot.x - end.x) ** 2 + (foot.y - end.y) ** 2 < diameter ** 2 && crossingOf(from, to, end, foot) !== undefined
        );
      }),
    );
  }

  private gatesOn(corner: number): Gate[] {
    const { clearance, all, byEdge } = this;
    const edge = edgeOf(clearance.mesh, corner);
    if (byEdge.has(edge) || clearance.filter.stopsBodies(corner)) return byEdge.get(edge) ?? [];
    const [a, b] = clearance.endsOf(corner);
    const reach = this.radius - clearance.tolerance / 2;
    clearance.findWalls(corner, a, b, reach);
    const covered = Array.from(clearance.walls.subarray(0, clearance.wallCount))
      .flatMap((wall) => coveredBy(clearance.endsOf(wall), reach, a, b))
      .filter(([from, to]) => from < to && from < 1)
      .sort(([first], [second]) => first - second);
    const gates: Gate[] = [];
    let clearFrom = 0;
    for (const [from, to] of [...covered, [1, 1]]) {
      const middle = (clearFrom + from) / 2;
      const gate = { x: mix(a.x, b.x, middle), y: mix(a.y, b.y, middle), id: all.length, isReached: false };
      if (from > clearFrom) gates.push((all[gate.id] = gate));
      clearFrom = Math.max(clearFrom, to);
    }
    byEdge.set(edge, gates);
    return gates;
  }
}

/** The intervals of the line from a (0) to b (1) within `reach` of a wall's ends and face. Some are empty or NaN. */
function coveredBy(wall: [Point, Point], reach: number, a: Point, b: Point): number[][] {
  const [dx, dy] = [b.x - a.x, b.y - a.y];
  const squared = dx * dx + dy * dy;
  const ends = wall.map(({ x, y }) => {
    const middle = (x - a.x) * dx + (y - a.y) * dy;
    const half = Math.sqrt(reach * reach * squared - ((y - a.y) * dx - (x - a.x) * dy) ** 2);
    return [(middle - half) / squared, (middle + half) / squared];
  });
  const [start, end] = wall;
  const length = Math.hypot(end.x - start.x, end.y - start.y);
  const within = (x: number, y: number, min: number, max: number) => {
    const bounds = [min, max].map((bound) => (bound - (a.x - start.x) * x - (a.y - start.y) * y) / (dx * x + dy * y));
    return [Math.min(...bounds), Math.max(...bounds)];
  };
  const [alongX, alongY] = [(end.x - start.x) / length, (end.y - start.y) / length];
  const [along, aside] = [within(alongX, alongY, 0, length), within(-alongY, alongX, -reach, reach)];
  return [...ends, [Math.max(along[0], aside[0]), Math.min(along[1], aside[1])]];
}

import type { Point } from '../../geometry/index.js';
import { Components } from '../components.js';
import type { Clearance } from './clearance.js';
import { Corridor } from './corridor.js';
import { Gates } from './gates.js';
import { CorridorSearch, type SearchLimits } from './search.js';
import { TautPath } from './taut-path.js';
import { TriangleWidth } from './width.js';

/** Plans paths from one start, between points at which the disc fits: finds a corridor, and pulls it taut. */
export class Planner {
  private readonly components: Components;
  private readonly search: CorridorSearch;
  private readonly taut: TautPath;
  private start = { x: 0, y: 0 };
  private radius = 0.5;
  /** Created when the search by triangle width is inconclusive. Later goals then go straight to the exact search. */
  private gates: Gates | undefined;

  constructor(private readonly clearance: Clearance) {
    const { mesh } = clearance;
    const [width, corridor] = [new TriangleWidth(clearance), new Corridor(mesh)];
    this.components = new Components(mesh, width);
    this.search = new CorridorSearch(mesh, width, this.components, corridor);
    this.taut = new TautPath(clearance, corridor);
  }

  startAt(start: Point, radius: number): void {
    this.start = start;
    this.radius = radius;
    this.gates = undefined;
    this.search.startAt(start, radius);
  }

  /** The path passes only gaps that the disc fits through, and keeps `margin` from the walls. */
  pathTo(goal: Point, limits: SearchLimits, margin = this.radius): Float64Array | undefined {
    const { search, taut, start, radius } = this;
    if (!limits.mayCross && this.clearance.fits(radius, goal, start)) {
      return Float64Array.of(start.x, start.y, goal.x, goal.y);
    }
    if (!this.gates) {
      const isFound = search.search(start, goal, limits);
      const path = isFound ? taut.between(start, goal, margin) : undefined;
      if (path || isFound === false) return path;
      this.gates = new Gates(this.clearance, radius);
    }
    return search.searchExactly(start, goal, limits, this.gates) ? taut.between(start, goal, margin) : undefined;
  }

  /** False if the searches so far have shown that the disc cannot get to a corner's triangle. */
  readonly mayReach = (corner: number): boolean => {
    for (let edge = corner & ~3, end = edge + 3; edge < end; edge++) {
      if (!this.clearance.filter.stopsBodies(edge) && this.components.mayReach(edge)) return true;
    }
    return (corner & ~3) === this.search.start.triangle;
  };
}

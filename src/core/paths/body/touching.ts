/**
 * The candidates for `NearestFit`: the centres at which a disc touches one wall, as near to the goal as it can, or
 * touches two walls. They are returned in order of distance from the goal.
 */
import FlatQueue from 'flatqueue';
import { doubled } from '../../arrays.js';
import type { Point } from '../../geometry/index.js';
import type { Clearance } from './clearance.js';

/** The points p for which p.x × x + p.y × y = offset, where x and y form a unit normal. */
class Line {
  x = 0.5;
  y = 0.5;
  offset = 0.5;
}

/**
 * A wall moved out by the radius. A disc that touches the wall is centred on this line, or on a circle round one of the
 * wall's ends. Only circles round `start` are needed, since every wall's end is another wall's start.
 */
class OffsetLine extends Line {
  /** The wall's ends, with the floor on their left. */
  readonly start = { x: 0.5, y: 0.5 };
  readonly end = { x: 0.5, y: 0.5 };
}

/** Numbers are passed in fields, since V8 allocates each float passed to a function that is not inlined. */
export class TouchingPoints {
  /** The result of `pop`, and the argument of `add`. */
  readonly point = { x: 0.5, y: 0.5 };
  private readonly queue = new FlatQueue<number>();
  private xy = new Float64Array(256);
  private length = 0;
  private readonly goal = { x: 0.5, y: 0.5 };
  private radius = 0.5;
  /** A lower bound on the distance from the goal to a disc that touches the current wall. */
  private minDistance = 0.5;
  private readonly wall = new OffsetLine();
  private readonly other = new OffsetLine();
  private readonly bisector = new Line();

  constructor(private readonly clearance: Clearance) {}

  reset(radius: number, goal: Point): void {
    this.radius = radius;
    this.goal.x = goal.x;
    this.goal.y = goal.y;
    this.length = 0;
    this.queue.clear();
  }

  /** Removes the nearest candidate and stores it in `point`, unless it is further than `distance` from the goal. */
  pop(distance: number): boolean {
    if (this.queue.length === 0 || this.queue.values[0] > distance) return false;
    const at = this.queue.pop()!;
    this.point.x = this.xy[at];
    this.point.y = this.xy[at + 1];
    return true;
  }

  /** Adds the candidates for the wall that a corner faces. Lists nearby walls in `clearance.walls` for `addPair`. */
  addWall(corner: number): void {
    const { clearance, wall, goal, radius, point } = this;
    this.minDistance = clearance.distanceTo(corner, goal) - radius - clearance.minRadius;
    this.setLine(wall, corner);
    this.project(goal, wall);
    this.add();
    const angle = Math.atan2(goal.y - wall.start.y, goal.x - wall.start.x);
    point.x = wall.start.x + radius * Math.cos(angle);
    point.y = wall.start.y + radius * Math.sin(angle);
    this.add();
    clearance.findWalls(corner, wall.start, wall.end, 2 * radius + clearance.tolerance);
  }

  /** Adds the candidates that touch both the current wall and another. Some may be NaN, or lie past a wall's end. */
  addPair(corner: number): void {
    const { wall: a, other: b, bisector, point } = this;
    this.setLine(b, corner);
    const sine = a.x * b.y - a.y * b.x;
    point.x = (a.offset * b.y - b.offset * a.y) / sine;
    point.y = (a.x * b.offset - b.x * a.offset) / sine;
    this.add();
    this.addOnCircle(a, b.start);
    this.addOnCircle(b, a.start);
    const dx = b.start.x - a.start.x;
    const dy = b.start.y - a.start.y;
    const apart = Math.sqrt(dx * dx + dy * dy);
    bisector.x = dx / apart;
    bisector.y = dy / apart;
    bisector.offset = (a.start.x * dx + a.start.y * dy) / apart + apart / 2;
    this.addOnCircle(bisector, a.start);
  }

  private setLine(line: OffsetLine, corner: number): void {
    const { start, end } = line;
    this.clearance.readEnds(corner, start, end);
    const length = Math.sqrt((end.x - start.x) ** 2 + (end.y - start.y) ** 2);
    line.x = (start.y - end.y) / length;
    line.y = (end.x - start.x) / length;
    line.offset = start.x * line.x + start.y * line.y + this.radius;
  }

  private project({ x, y }: Point, line: Line): void {
    const gap = line.offset - x * line.x - y * line.y;
    this.point.x = x + gap * line.x;
    this.point.y = y + gap * line.y;
  }

  private addOnCircle(line: Line, centre: Point): void {
    const { point } = this;
    this.project(centre, line);
    const { x, y } = point;
    const half = Math.sqrt(Math.max(this.radius ** 2 - (x - centre.x) ** 2 - (y - centre.y) ** 2, 0));
    for (let sign = 1; sign >= -1; sign -= 2) {
      point.x = x - sign * half * line.y;
      point.y = y + sign * half * line.x;
      this.add();
    }
  }

  private add(): void {
    const { point, goal } = this;
    const distance = Math.sqrt((point.x - goal.x) ** 2 + (point.y - goal.y) ** 2);
    if (!(distance >= this.minDistance && distance < Infinity)) return;
    if (this.length === this.xy.length) this.xy = doubled(this.xy);
    this.queue.push(this.length, distance);
    this.xy[this.length++] = point.x;
    this.xy[this.length++] = point.y;
  }
}

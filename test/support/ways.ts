// Shortest ways from first principles. They share no code with src/.
import { allWalls } from './brute-force.js';

/** How far a point's way keeps from the corners that it turns at. */
const NUDGE = 1e-8;
const TAU = 2 * Math.PI;

const side = (ax, ay, bx, by, x, y) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
const beside = ([x, y], angle, distance) => [x + distance * Math.cos(angle), y + distance * Math.sin(angle)];
export const distance = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const pointsOf = (path) => Array.from({ length: path.length / 2 }, (_, at) => [path[2 * at], path[2 * at + 1]]);
export const legsOf = (path) => pointsOf(path).flatMap((to, at, points) => (at > 0 ? [[points[at - 1], to]] : []));
export const lengthOf = (path) => (path ? legsOf(path).reduce((sum, [a, b]) => sum + distance(a, b), 0) : Infinity);

function distanceToSegment(point, ax, ay, bx, by) {
  const [x, y, dx, dy] = [point[0] - ax, point[1] - ay, bx - ax, by - ay];
  const share = Math.min(Math.max((x * dx + y * dy) / (dx * dx + dy * dy || 1), 0), 1);
  return Math.sqrt((x - share * dx) ** 2 + (y - share * dy) ** 2);
}

/** To touch is to meet. */
const meets = (a, b, wall) =>
  [0, 1].every(
    (axis) =>
      Math.min(a[axis], b[axis]) <= Math.max(wall[axis], wall[axis + 2]) &&
      Math.max(a[axis], b[axis]) >= Math.min(wall[axis], wall[axis + 2]),
  ) &&
  side(a[0], a[1], b[0], b[1], wall[0], wall[1]) !== side(a[0], a[1], b[0], b[1], wall[2], wall[3]) &&
  side(wall[0], wall[1], wall[2], wall[3], a[0], a[1]) !== side(wall[0], wall[1], wall[2], wall[3], b[0], b[1]);

const gapBetween = (a, b, wall) =>
  meets(a, b, wall)
    ? 0
    : Math.min(
        distanceToSegment(a, wall[0], wall[1], wall[2], wall[3]),
        distanceToSegment(b, wall[0], wall[1], wall[2], wall[3]),
        distanceToSegment([wall[0], wall[1]], a[0], a[1], b[0], b[1]),
        distanceToSegment([wall[2], wall[3]], a[0], a[1], b[0], b[1]),
      );

/** A map as a body of some radius meets it. */
export class Floor {
  constructor(map, radius = 0) {
    this.map = map;
    this.radius = radius;
    this.walls = allWalls({ ...map, walls: map.walls?.filter(({ passable }) => !passable) }).filter(
      ([ax, ay, bx, by]) => ax !== bx || ay !== by,
    );
  }

  isOpen([x, y]) {
    const { width, height, cells } = this.map;
    return x > 0 && y > 0 && x < width && y < height && !cells?.[Math.floor(y) * width + Math.floor(x)];
  }

  /** The least distance from a line to a wall. */
  clearance(a, b = a) {
    return Math.min(...this.walls.map((wall) => gapBetween(a, b, wall)));
  }

  fits(a, b = a) {
    const { walls, radius } = this;
    if (!this.isOpen(a) || walls.some((wall) => meets(a, b, wall))) return false;
    return radius === 0 || walls.every((wall) => gapBetween(a, b, wall) >= radius - 1e-13);
  }

  /** The angles between the walls that meet in a point, each as its start and its size. */
  sectorsAt(point) {
    const angles = this.walls
      .filter((wall) => distanceToSegment(point, ...wall) < 1e-12)
      .flatMap((wall) => [wall.slice(0, 2), wall.slice(2, 4)])
      .filter((end) => distance(end, point) > 0)
      .map(([x, y]) => Math.atan2(y - point[1], x - point[0]))
      .sort((a, b) => a - b);
    return angles
      .map((angle, at) => [angle, (angles[at + 1] ?? angles[0] + TAU) - angle])
      .filter(([, size]) => size > 1e-12);
  }

  /** A point on a wall is on each side of it. */
  placesAt(point) {
    const sectors = this.radius > 0 ? [] : this.sectorsAt(point);
    const places = sectors.map(([start, size]) => beside(point, start + 0.487 * size, NUDGE));
    return (places.length > 0 ? places : [point]).filter((place) => this.fits(place));
  }

  /** For a disc, these are the corners of a polygon round each arc, which is 0.3% longer than that at most. */
  findTurns() {
    const ends = new Map(this.walls.flatMap((wall) => [wall.slice(0, 2), wall.slice(2, 4)]).map((p) => [`${p}`, p]));
    const turns = [...ends.values()].flatMap((end) =>
      this.sectorsAt(end).flatMap(([start, size]) => {
        if (size < Math.PI + 1e-12) return [];
        if (this.radius === 0) return [0.331, 0.672].map((share) => beside(end, start + share * size, NUDGE));
        const length = Math.ceil((size - Math.PI) / (TAU / 32));
        const step = (size - Math.PI) / length;
        return Array.from({ length }, (_, at) =>
          beside(end, start + Math.PI / 2 + (at + 0.5) * step, this.radius / Math.cos(step / 2)),
        );
      }),
    );
    return turns.filter((turn) => this.fits(turn));
  }

  /** Dijkstra's algorithm. Returns a function that gives the length of the way to a goal, or Infinity. */
  waysFrom(start) {
    this.turns ??= this.findTurns();
    const settled = [];
    const waiting = [
      ...this.placesAt(start).map((point) => ({ point, cost: 0 })),
      ...this.turns.map((point) => ({ point, cost: Infinity })),
    ];
    const costThrough = (node, point, best) => {
      const cost = node.cost + distance(node.point, point);
      return cost < best && this.fits(node.point, point) ? cost : best;
    };
    while (waiting.sort((a, b) => b.cost - a.cost).at(-1)?.cost < Infinity) {
      const node = waiting.pop();
      settled.push(node);
      for (const other of waiting) other.cost = costThrough(node, other.point, other.cost);
    }
    return (goal) =>
      Math.min(
        ...this.placesAt(goal).map((place) => settled.reduce((best, node) => costThrough(node, place, best), Infinity)),
      );
  }
}

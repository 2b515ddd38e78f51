// Slow answers from first principles. They share no code with src/.

const cross = (ax, ay, bx, by) => ax * by - ay * bx;

/** Every wall as x1, y1, x2, y2 and perhaps a kind, with the map's four sides and all four sides of each solid cell. */
export function allWalls({ width, height, segments = [], cells = [], doors = [], walls = [] }) {
  const box = (x, y, w, h) => [
    [x, y, x + w, y],
    [x + w, y, x + w, y + h],
    [x + w, y + h, x, y + h],
    [x, y + h, x, y],
  ];
  const solids = [...cells].flatMap((solid, at) => (solid ? box(at % width, Math.floor(at / width), 1, 1) : []));
  const closed = doors.filter(({ closed }) => closed).map(({ from, to }) => [from.x, from.y, to.x, to.y]);
  const grouped = walls.flatMap(({ kind, segments }) => segments.map((ends) => [...ends, kind]));
  return [...box(0, 0, width, height), ...segments, ...solids, ...closed, ...grouped];
}

/** Sight from (x, y) stops when these add up to 2. */
function weightOf([ax, ay, bx, by, kind], x, y) {
  if (kind === 'terrain') return 1;
  return kind !== 'one-way' || cross(bx - ax, by - ay, x - ax, y - ay) > 0 ? 2 : 0;
}

function isOpen({ width, height, cells }, x, y) {
  return x > 0 && y > 0 && x < width && y < height && !cells?.[Math.floor(y) * width + Math.floor(x)];
}

/** Between two angles at which walls end or cross, one wall is nearest. Sums those wedges, within a cone and a range. */
export function visibleArea(map, x, y, { direction = 0, fov = 2 * Math.PI, range = Infinity } = {}) {
  const walls = allWalls(map)
    .map(([ax, ay, bx, by, kind]) => [ax - x, ay - y, bx - x, by - y, kind])
    .filter((wall) => cross(...wall) !== 0 && weightOf(wall, 0, 0) > 0);
  const marks = allWalls(map).flatMap(([ax, ay, bx, by]) => [
    [ax - x, ay - y],
    [bx - x, by - y],
  ]);
  for (const [ax, ay, bx, by] of walls) {
    const along = (share) => share > 0 && share < 1 && marks.push([ax + share * (bx - ax), ay + share * (by - ay)]);
    for (const [cx, cy, dx, dy] of map.cells && !map.segments ? [] : walls) {
      along(cross(cx - ax, cy - ay, dx - cx, dy - cy) / cross(bx - ax, by - ay, dx - cx, dy - cy));
    }
    const [a, b] = [(bx - ax) ** 2 + (by - ay) ** 2, ax * (bx - ax) + ay * (by - ay)];
    const root = Math.sqrt(b * b - a * (ax * ax + ay * ay - range * range));
    along((-b - root) / a);
    along((-b + root) / a);
  }
  const start = direction - fov / 2;
  const turns = marks.map(([dx, dy]) => (((Math.atan2(dy, dx) - start) % (2 * Math.PI)) + 2 * Math.PI) % (2 * Math.PI));
  const angles = [...new Set([0, fov, ...turns.filter((turn) => turn < fov)])]
    .sort((a, b) => a - b)
    .map((turn) => start + turn);
  const reach = ([ax, ay, bx, by], angle) =>
    cross(ax, ay, bx, by) / cross(Math.cos(angle), Math.sin(angle), bx - ax, by - ay);

  let area = 0;
  for (let wedge = 1; wedge < angles.length; wedge++) {
    const [from, to] = [angles[wedge - 1], angles[wedge]];
    if (to - from < 1e-13) continue;
    const middle = from + 0.4871 * (to - from);
    const [dx, dy] = [Math.cos(middle), Math.sin(middle)];
    const met = walls.filter(
      (wall) => cross(dx, dy, wall[0], wall[1]) * cross(dx, dy, wall[2], wall[3]) < 0 && reach(wall, middle) > 0,
    );
    if (met.length === 0) continue;
    met.sort((a, b) => reach(a, middle) - reach(b, middle));
    const wall = met[weightOf(met[0], 0, 0) === 2 ? 0 : 1];
    if (!wall) continue;
    const distance = reach(wall, middle);
    if (!isOpen(map, x + (dx * distance) / 2, y + (dy * distance) / 2)) continue;
    area +=
      distance > range
        ? (range * range * (to - from)) / 2
        : (reach(wall, from) * reach(wall, to) * Math.sin(to - from)) / 2;
  }
  return area;
}

/** Exact for coordinates that are small multiples of a half. */
export function sees(map, ax, ay, bx, by) {
  const [dx, dy] = [bx - ax, by - ay];
  const NUDGE = 1e-4;
  if (dx === 0 && dy === 0) {
    return [-1, 1].some((i) => [-1, 1].some((j) => isOpen(map, ax + i * NUDGE, ay + j * NUDGE)));
  }
  return [1, -1].some((side) => {
    if (!isOpen(map, ax + NUDGE * dx - side * NUDGE ** 2 * dy, ay + NUDGE * dy + side * NUDGE ** 2 * dx)) return false;
    const crossed = allWalls(map).filter(([px, py, qx, qy]) => {
      const reachesOver = side * cross(dx, dy, px - ax, py - ay) > 0 !== side * cross(dx, dy, qx - ax, qy - ay) > 0;
      const parts = cross(qx - px, qy - py, ax - px, ay - py) * cross(qx - px, qy - py, bx - px, by - py) < 0;
      return reachesOver && parts;
    });
    return crossed.reduce((sum, wall) => sum + weightOf(wall, ax, ay), 0) < 2;
  });
}

export function shoelace(polygon) {
  let twice = 0;
  for (let at = 0; at < polygon.length; at += 2) {
    const to = (at + 2) % polygon.length;
    twice += cross(polygon[at], polygon[at + 1], polygon[to], polygon[to + 1]);
  }
  return twice / 2;
}

/** Whether the point is in the polygon or on its edge. */
export function covers(polygon, x, y) {
  let inside = false;
  for (let at = 0; at < polygon.length; at += 2) {
    const to = (at + 2) % polygon.length;
    const [ax, ay, bx, by] = [polygon[at] - x, polygon[at + 1] - y, polygon[to] - x, polygon[to + 1] - y];
    if (Math.abs(cross(ax, ay, bx, by)) < 1e-11 && ax * bx + ay * by < 1e-11) return true;
    if (ay > 0 !== by > 0 && cross(ax, ay, bx, by) > 0 === by > ay) inside = !inside;
  }
  return inside;
}

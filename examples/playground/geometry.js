export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const between = (a, b, share) => ({ x: a.x + share * (b.x - a.x), y: a.y + share * (b.y - a.y) });

export function distanceToSegment(point, from, to) {
  const along = (point.x - from.x) * (to.x - from.x) + (point.y - from.y) * (to.y - from.y);
  return distance(point, between(from, to, Math.max(0, Math.min(1, along / distance(from, to) ** 2 || 0))));
}

/** In radians: how far an open door is drawn from its doorway. */
export const DOOR_SWING = 1.2;
export const angleOf = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);

/** The free end of an open door, whose hinge is `from`. */
export function tipOf({ from, to }) {
  const [length, angle] = [distance(from, to), angleOf(from, to) - DOOR_SWING];
  return { x: from.x + length * Math.cos(angle), y: from.y + length * Math.sin(angle) };
}

/** Whether a point lies in the sector between an open door and its doorway. */
export function isInSwing(point, { from, to }) {
  const angle = (angleOf(from, to) - angleOf(from, point) + 2 * Math.PI) % (2 * Math.PI);
  return angle <= DOOR_SWING && distance(from, point) <= distance(from, to);
}

/** The cells that a stroke crosses. Each shares a side with the last, since no light passes between corners. */
export function* cellsAlong(from, to) {
  const cell = { x: Math.floor(from.x), y: Math.floor(from.y) };
  const exitAt = (axis) =>
    cell[axis] === Math.floor(to[axis])
      ? Infinity
      : (cell[axis] + (to[axis] > from[axis] ? 1 : 0) - from[axis]) / (to[axis] - from[axis]);
  yield { ...cell };
  while (Math.min(exitAt('x'), exitAt('y')) < Infinity) {
    const axis = exitAt('x') < exitAt('y') ? 'x' : 'y';
    cell[axis] += Math.sign(to[axis] - from[axis]);
    yield { ...cell };
  }
}

/** What is left of x1, y1, x2, y2… outside a square, or undefined if it touches none of them. */
export function cutSquare(segments, centre, halfSide) {
  const rest = [];
  let isCut = false;
  for (let at = 0; at < segments.length; at += 4) {
    const from = { x: segments[at], y: segments[at + 1] };
    const to = { x: segments[at + 2], y: segments[at + 3] };
    let [enter, leave] = [0, 1];
    for (const axis of ['x', 'y']) {
      const shares = [-halfSide, halfSide].map((side) => (centre[axis] + side - from[axis]) / (to[axis] - from[axis]));
      [enter, leave] = [Math.max(enter, Math.min(...shares)), Math.min(leave, Math.max(...shares))];
    }
    const keep = (a, b) => distance(a, b) > 1e-9 && rest.push(a.x, a.y, b.x, b.y);
    if (leave - enter > 1e-9) {
      isCut = true;
      keep(from, between(from, to, enter));
      keep(between(from, to, leave), to);
    } else keep(from, to);
  }
  return isCut ? rest : undefined;
}

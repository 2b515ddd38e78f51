// A keep of rooms around a walled field, made from a seed.

const SIZE = 200;
const ROOMS = 15;
const MIDDLE = 7;
const isField = (column, row) => Math.abs(column - MIDDLE) <= 1 && Math.abs(row - MIDDLE) <= 1;

/** A linear congruential generator. The function gives a whole number from `min` to `max`. */
export function randomInts(seed) {
  return (min, max) => {
    seed = (Math.imul(seed, 1664525) + 1013904223) >>> 0;
    return min + Math.floor((seed / 2 ** 32) * (max - min + 1));
  };
}

/** Gives a `map` for `Visibility`, and the places of everything else. A room's bounds are those of its walls. */
export function generateLevel(random) {
  const cells = new Uint8Array(SIZE * SIZE).fill(1);
  const fill = (left, top, right, bottom, solid) => {
    for (let y = top; y <= bottom; y++) cells.fill(solid, y * SIZE + left, y * SIZE + right + 1);
  };
  const cuts = () =>
    Array.from({ length: ROOMS + 1 }, (_, at) => Math.round((at * (SIZE - 1)) / ROOMS) + (at % ROOMS && random(-1, 1)));
  const [xs, ys] = [cuts(), cuts()];
  const boundsOf = (column, row, span = 1) => {
    const [left, top, right, bottom] = [xs[column], ys[row], xs[column + span], ys[row + span]];
    return { left, top, right, bottom, x: ((left + right) >> 1) + 0.5, y: ((top + bottom) >> 1) + 0.5 };
  };
  const [rooms, doors, torches] = [[], [], []];
  const addTorch = (x, y, color = 0xffa050) => torches.push({ x, y, color, range: 8, intensity: 1.7, torch: true });

  function addRoom(room) {
    const { left, top, right, bottom } = room;
    fill(left + 1, top + 1, right - 1, bottom - 1, 0);
    const style = random(0, 2);
    for (const x of [left + 3, right - 3]) {
      for (const y of [top + 3, bottom - 3]) if (style === 0 || random(0, style) === 0) fill(x, y, x, y, 1);
    }
    const isFlipped = random(0, 1);
    addTorch(isFlipped ? left + 1.5 : right - 0.5, top + 1.5);
    addTorch(isFlipped ? right - 0.5 : left + 1.5, bottom - 0.5, random(0, 3) ? undefined : 0x60a8ff);
    rooms.push(room);
  }

  /** Opens the wall between a room and the next one along x or y. A way into the field gets a gate. */
  function connect(column, row, dx, dy) {
    const { left, top, right, bottom } = boundsOf(column, row);
    const x = dx ? (dx > 0 ? right : left) : random(left + 3, right - 4);
    const y = dy ? (dy > 0 ? bottom : top) : random(top + 3, bottom - 4);
    fill(x, y, dx ? x : x + 1, dx ? y + 1 : y, 0);
    if (!isField(column + dx, row + dy)) return;
    const from = dx ? { x: x + 0.5, y } : { x, y: y + 0.5 };
    doors.push({ from, to: dx ? { x: from.x, y: y + 2 } : { x: x + 2, y: from.y }, closed: true });
  }

  for (let row = 0; row < ROOMS; row++) {
    for (let column = 0; column < ROOMS; column++) {
      if (isField(column, row)) continue;
      addRoom(boundsOf(column, row));
      // Every room opens towards the middle, so all are connected.
      const [dx, dy] = [Math.sign(MIDDLE - column), Math.sign(MIDDLE - row)];
      const ways = random(0, 4);
      if (dx && (!dy || ways !== 0)) connect(column, row, dx, 0);
      if (dy && (!dx || ways !== 1)) connect(column, row, 0, dy);
    }
  }

  const field = boundsOf(MIDDLE - 1, MIDDLE - 1, 3);
  fill(field.left + 1, field.top + 1, field.right - 1, field.bottom - 1, 0);
  for (let y = field.top + 3; y < field.bottom - 5; y += 5) {
    for (let x = field.left + 3; x < field.right - 5; x += 5) {
      if (Math.hypot(x - field.x, y - field.y) < 5) continue;
      const [left, top] = [x + random(0, 2), y + random(0, 2)];
      if (random(0, 4) === 0) addTorch(left + 0.5, top + 0.5);
      else fill(left, top, left + random(0, 1), top + random(0, 1), 1);
    }
  }
  const map = { width: SIZE, height: SIZE, cells, doors };
  return { map, rooms, field, torches, start: boundsOf(MIDDLE - 4, MIDDLE + 3) };
}

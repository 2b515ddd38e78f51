/** A larger map is judged by a square of this many cells a side, at its centre. */
const MAX_SIDE = 200;
/** In cells. A smaller region could be an obstacle and not a room. */
const MIN_ROOM = 20;

function middleOf<List extends string | string[]>(list: List, length: number): List {
  const start = Math.max(0, (length - MAX_SIDE) >> 1);
  return list.slice(start, start + MAX_SIDE) as List;
}

/** Flood-fills the floor. Returns whether most of it is in large regions, and how many cells the walls enclose. */
export function floorOf(allRows: string[], walls: string[]): { hasRooms: boolean; enclosed: number } {
  const fullWidth = allRows.reduce((max, row) => Math.max(max, row.length), 0);
  const rows = middleOf(allRows, allRows.length).map((row) => middleOf(row, fullWidth));
  const [width, height, solid] = [Math.min(fullWidth, MAX_SIDE), rows.length, new Set(walls)];
  const isOpen = rows.map((row) => Array.from({ length: width }, (_, x) => !solid.has(row[x] ?? ' ')));
  const minRoom = Math.min(MIN_ROOM, (width + height) / 2);
  let [enclosed, inRooms, scattered] = [0, 0, 0];
  for (let start = 0; start < width * height; start++) {
    // Fill one connected region.
    const stack = [[start % width, Math.floor(start / width)]];
    let [size, leaks] = [0, false];
    while (stack.length > 0) {
      const [x, y] = stack.pop()!;
      leaks ||= isOpen[y]?.[x] === undefined;
      if (!isOpen[y]?.[x]) continue;
      isOpen[y][x] = false;
      size++;
      stack.push([x - 1, y], [x + 1, y], [x, y - 1], [x, y + 1]);
    }
    if (!leaks) enclosed += size;
    if (size > minRoom) inRooms += size;
    else scattered += size;
  }
  return { hasRooms: inRooms > scattered, enclosed };
}

/** Whether the glyph occurs `length` times in succession, in a row or a column. */
export const hasRun = (rows: string[], glyph: string, length: 3 | 4): boolean =>
  rows.some((row, y) => {
    for (let x = row.indexOf(glyph); x >= 0; x = row.indexOf(glyph, x + 1)) {
      if ([1, 2, length - 1].every((dy) => rows[y + dy]?.[x] === glyph)) return true;
    }
    return row.includes(glyph.repeat(length));
  });

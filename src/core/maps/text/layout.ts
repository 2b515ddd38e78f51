/** The area, the Euler number and the like of the cells that hold any of some glyphs. */
export function layoutOf(rows: string[], glyphs: string[]) {
  const mask = new Uint8Array(0x10000);
  for (const glyph of glyphs) mask[glyph.charCodeAt(0)] = 1;
  const at = (row: string, x: number) => (x < row.length ? mask[row.charCodeAt(x)] : 0);
  let [cells, joins, squares, between] = [0, 0, 0, 0];
  rows.forEach((row, y) => {
    const below = rows[y + 1] ?? '';
    for (let x = 0, last = -1; x < row.length; x++) {
      if (!at(row, x)) continue;
      cells++;
      joins += at(row, x + 1) + at(below, x);
      squares += at(row, x + 1) * at(below, x) * at(below, x + 1);
      if (last >= 0) between += x - last - 1;
      last = x;
    }
  });
  return {
    cells,
    /** Their separate patches, less the holes in them. */
    patches: cells - joins + squares,
    /** Whether they cover areas, and do not just draw lines. */
    isThick: squares > cells / 2,
    /** The other cells that have one of them on both sides. */
    between,
  };
}

/** Whether so many of the glyph stand side by side, in a row or a column. */
export const hasRun = (rows: string[], glyph: string, length: 3 | 4): boolean =>
  rows.some((row, y) => {
    for (let x = row.indexOf(glyph); x >= 0; x = row.indexOf(glyph, x + 1)) {
      if ([1, 2, length - 1].every((dy) => rows[y + dy]?.[x] === glyph)) return true;
    }
    return row.includes(glyph.repeat(length));
  });

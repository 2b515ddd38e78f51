/** Regions stored as rows of sorted spans, like the regions of X11 but with rows of equal height. */
import type { Bounds } from './polygon.js';

/** An area made of equal squares on a grid, stored as spans of squares in each row. */
export interface Region {
  /** The resolution: the side of one square in map units, a power of two. Rows and spans count in these squares. */
  grain: number;
  /** The non-empty rows, in ascending order. Row r covers y from `r * grain` to `(r + 1) * grain`. */
  rows: number[];
  /** For each row, its sorted spans as from, to, from, to… A frozen list may be shared between rows. */
  spans: (readonly number[])[];
}

export const emptyRegion = (grain: number): Region => ({ grain, rows: [], spans: [] });

/** Adds a row below the others, unless it is empty. */
export function appendRow(region: Region, row: number, spans: readonly number[]): void {
  if (spans.length === 0) return;
  region.rows.push(row);
  region.spans.push(spans);
}

/** The index in `rows` of the first row at or below row `level`, by binary search. */
export function firstRowFrom({ rows }: Region, level: number): number {
  let low = 0;
  let high = rows.length;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle] < level) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** Unions a region into the list's region with the same `grain`, which is created if needed. */
export function addRegion(regions: Region[], added: Region): void {
  if (!regions.some(({ grain }) => grain === added.grain)) regions.push(emptyRegion(added.grain));
  const region = regions.find(({ grain }) => grain === added.grain)!;
  const { rows, spans } = region;
  const missing: number[] = [];
  for (let from = 0, at = firstRowFrom(region, added.rows[0]); from < added.rows.length; from++) {
    while (at < rows.length && rows[at] < added.rows[from]) at++;
    if (at < rows.length && rows[at] === added.rows[from]) addSpans(spans, at, added.spans[from]);
    else missing.push(from);
  }
  // The new rows are merged in from the end, so that each old one moves once.
  let old = rows.length - 1;
  for (const from of missing) appendRow(region, added.rows[from], added.spans[from]);
  for (let to = rows.length - 1; missing.length > 0; to--) {
    const isOld = old >= 0 && rows[old] > added.rows[missing.at(-1)!];
    const source = isOld ? region : added;
    const from = isOld ? old-- : missing.pop()!;
    rows[to] = source.rows[from];
    spans[to] = isOld ? spans[from] : added.spans[from].slice();
  }
}

/** Unions spans into a row, in place unless its list is frozen. Usually the row already covers them. */
function addSpans(lists: Region['spans'], row: number, added: readonly number[]): void {
  let own = lists[row] as number[];
  for (let span = 0; span < added.length; span += 2) {
    const from = added[span];
    const to = added[span + 1];
    const at = firstSpanTo(own, from);
    if (at < own.length && own[at] <= from && own[at + 1] >= to) continue;
    if (Object.isFrozen(own)) lists[row] = own = [...own];
    let end = at;
    while (end < own.length && own[end] <= to) end += 2;
    const start = end > at ? Math.min(own[at], from) : from;
    const stop = end > at ? Math.max(own[end - 1], to) : to;
    // This span takes the place of those from `at` to `end`. `splice` would allocate its result.
    if (end === at) {
      own.push(0, 0);
      for (let moved = own.length - 1; moved > at + 1; moved--) own[moved] = own[moved - 2];
    } else if (end > at + 2) {
      for (let moved = end; moved < own.length; moved++) own[moved - end + at + 2] = own[moved];
      for (let extra = end - at - 2; extra > 0; extra--) own.pop();
    }
    own[at] = start;
    own[at + 1] = stop;
  }
}

/** A copy that later calls of `addRegion` do not affect. The span lists are shared, and frozen for copy-on-write. */
export function snapshotOf({ grain, rows, spans }: Region): Region {
  return { grain, rows: rows.slice(), spans: spans.map((list) => Object.freeze(list)) };
}

/** The index of the first span that ends at or after a column, by binary search. */
function firstSpanTo(spans: readonly number[], column: number): number {
  let low = 0;
  let high = spans.length >> 1;
  while (low < high) {
    const middle = (low + high) >> 1;
    if (spans[2 * middle + 1] < column) low = middle + 1;
    else high = middle;
  }
  return 2 * low;
}

function covers(spans: readonly number[], from: number, to: number): boolean {
  const at = firstSpanTo(spans, to);
  return at < spans.length && spans[at] <= from;
}

/** Whether a point is inside the region or on its boundary. */
export function regionContains(region: Region, x: number, y: number): boolean {
  const { grain, rows, spans } = region;
  for (let at = firstRowFrom(region, y / grain - 1); at < rows.length && rows[at] <= y / grain; at++) {
    if (covers(spans[at], x / grain, x / grain)) return true;
  }
  return false;
}

/** Visits the rows between two y coordinates, from the top. */
export function forEachRow(
  region: Region,
  top: number,
  bottom: number,
  visit: (spans: readonly number[], row: number) => void,
): void {
  const { grain, rows, spans } = region;
  for (let at = firstRowFrom(region, Math.floor(top / grain)); at < rows.length && rows[at] < bottom / grain; at++) {
    visit(spans[at], rows[at]);
  }
}

export function boundsOfRegion({ grain, rows, spans }: Region): Bounds {
  let [left, right] = [Infinity, -Infinity];
  for (let at = 0; at < spans.length; at++) {
    left = Math.min(left, spans[at][0]);
    right = Math.max(right, spans[at][spans[at].length - 1]);
  }
  return [left * grain, (rows[0] ?? Infinity) * grain, right * grain, ((rows.at(-1) ?? -Infinity) + 1) * grain];
}

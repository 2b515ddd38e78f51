import type { Bounds } from './polygon.js';

/** An area as a scanline region, made of squares of side `grain`, a power of two. */
export interface Region {
  grain: number;
  /** The rows that are not empty, in order. Row r lies from r to r + 1 grains down. */
  rows: number[];
  /** For each of those, the sorted ends of its spans in grains: from, to, from, to… Rows can share a list that is frozen. */
  spans: (readonly number[])[];
}

export const emptyRegion = (grain: number): Region => ({ grain, rows: [], spans: [] });

/** Adds a row below the others, unless it is empty. */
export function appendRow(region: Region, row: number, spans: readonly number[]): void {
  if (spans.length === 0) return;
  region.rows.push(row);
  region.spans.push(spans);
}

/** The index of the first row that is not above a level. */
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

/** Adds a region to the one of its grain in a list. */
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

/** Changes a row's list in place, unless that is frozen. Mostly it covers the added spans already. */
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

/** A copy that `addRegion` cannot change. The two share their lists, which are frozen for that. */
export function snapshotOf({ grain, rows, spans }: Region): Region {
  return { grain, rows: rows.slice(), spans: spans.map((list) => Object.freeze(list)) };
}

/** Where the first span lies that reaches as far as a column. */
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

/** Its edge included. */
export function regionContains(region: Region, x: number, y: number): boolean {
  const { grain, rows, spans } = region;
  for (let at = firstRowFrom(region, y / grain - 1); at < rows.length && rows[at] <= y / grain; at++) {
    if (covers(spans[at], x / grain, x / grain)) return true;
  }
  return false;
}

/** Visits the rows that lie between two levels, from the top. */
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

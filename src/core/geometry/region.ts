import { doubled } from '../arrays.js';
import { boundsOf, type Bounds } from './polygon.js';

/** An area as a scanline region, made of squares of side `grain`, a power of two. */
export interface Region {
  grain: number;
  /** The rows that are not empty, in order. Row r lies from r to r + 1 grains down. */
  rows: number[];
  /** For each of those, the sorted ends of its spans in grains: from, to, from, to… A list never changes, so rows can share one. */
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
function firstRowFrom({ rows }: Region, level: number): number {
  let [low, high] = [0, rows.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (rows[middle] < level) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** The most grains along a side of a polygon that `regionOf` takes. */
export const MOST_GRAINS = 16_000;
/** In grains. An edge that strays this far over the side of a square does so by rounding. */
const SLACK = 1e-6;

/** The nodes of `regionOf`'s lists, each a stretch and the next node. They are many, so all calls share the memory. */
let nodes = new Int32Array(1 << 12);

/** The squares that lie wholly within a polygon: those that no edge enters, and whose middles are inside. */
export function regionOf(polygon: ArrayLike<number>, grain: number): Region {
  const region = emptyRegion(grain);
  if (polygon.length < 6) return region;
  const [left, top, , bottom] = boundsOf(polygon).map((value) => Math.floor(value / grain));
  // For each row a sorted linked list of what edges take of it: first square << 16 | end << 1 | whether it crosses.
  const heads = new Int32Array(bottom - top + 1).fill(-1);
  let used = 0;
  for (let at = 0, before = polygon.length - 2; at < polygon.length; before = at, at += 2) {
    const [upper, lower] = polygon[before + 1] < polygon[at + 1] ? [before, at] : [at, before];
    const [ax, ay] = [polygon[upper] / grain - left, polygon[upper + 1] / grain - top];
    const [bx, by] = [polygon[lower] / grain - left, polygon[lower + 1] / grain - top];
    const slope = (bx - ax) / (by - ay);
    for (let row = Math.floor(ay + SLACK); row < by - SLACK; row++) {
      const enters = ay >= row ? ax : ax + (row - ay) * slope;
      const leaves = by <= row + 1 ? bx : ax + (row + 1 - ay) * slope;
      const first = Math.floor(Math.min(enters, leaves) + SLACK);
      const end = Math.max(first, Math.ceil(Math.max(enters, leaves) - SLACK));
      const stretch = (first << 16) | (end << 1) | Number(ay <= row + 0.5 && by > row + 0.5);
      let previous = -1;
      let following = heads[row];
      while (following >= 0 && nodes[following] < stretch) following = nodes[(previous = following) + 1];
      if (used === nodes.length) nodes = doubled(nodes);
      nodes[used] = stretch;
      nodes[used + 1] = following;
      if (previous < 0) heads[row] = used;
      else nodes[previous + 1] = used;
      used += 2;
    }
  }
  for (let row = 0; row < heads.length; row++) {
    const spans: number[] = [];
    for (let at = heads[row], isInside = 0, reached = 0; at >= 0; at = nodes[at + 1]) {
      const first = nodes[at] >> 16;
      if (isInside && first > reached) appendSpan(spans, left + reached, left + first);
      reached = Math.max(reached, (nodes[at] >> 1) & 0x7fff);
      isInside ^= nodes[at] & 1;
    }
    appendRow(region, top + row, spans);
  }
  return region;
}

/** Spans come in the order of their starts. */
function appendSpan(spans: number[], from: number, to: number): void {
  const last = spans.length - 1;
  if (last > 0 && from <= spans[last]) spans[last] = Math.max(spans[last], to);
  else spans.push(from, to);
}

/** Adds a region to the one of its grain in a list. */
export function addRegion(regions: Region[], added: Region): void {
  if (!regions.some(({ grain }) => grain === added.grain)) regions.push(emptyRegion(added.grain));
  const region = regions.find(({ grain }) => grain === added.grain)!;
  const { rows, spans } = region;
  const missing: number[] = [];
  for (let from = 0, at = firstRowFrom(region, added.rows[0]); from < added.rows.length; from++) {
    while (at < rows.length && rows[at] < added.rows[from]) at++;
    if (rows[at] === added.rows[from]) spans[at] = unionOf(spans[at], added.spans[from]);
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
    spans[to] = source.spans[from];
  }
}

/** The first list itself if it covers the second, as it mostly does. */
function unionOf(own: readonly number[], added: readonly number[]): readonly number[] {
  let [first, end] = [0, added.length];
  while (first < end && covers(own, added[first], added[first + 1])) first += 2;
  if (first === end) return own;
  while (covers(own, added[end - 2], added[end - 1])) end -= 2;
  const start = firstSpanTo(own, added[first]);
  const merged: number[] = [];
  let at = start;
  while (first < end || own[at] <= merged[merged.length - 1]) {
    if (first === end || own[at] <= added[first]) appendSpan(merged, own[at++], own[at++]);
    else appendSpan(merged, added[first++], added[first++]);
  }
  return own.slice(0, start).concat(merged, own.slice(at));
}

/** Where the first span lies that reaches as far as a column. */
function firstSpanTo(spans: readonly number[], column: number): number {
  let [low, high] = [0, spans.length >> 1];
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

/** What two regions of the same grain share. */
export function overlapOf(region: Region, other: Region): Region {
  const overlap = emptyRegion(region.grain);
  region.rows.forEach((row, at) => {
    const match = firstRowFrom(other, row);
    const [own, spans, shared] = [
      region.spans[at],
      other.rows[match] === row ? other.spans[match] : [],
      [] as number[],
    ];
    for (let a = 0, b = 0; a < own.length && b < spans.length;) {
      const [from, to] = [Math.max(own[a], spans[b]), Math.min(own[a + 1], spans[b + 1])];
      if (from < to) shared.push(from, to);
      if (to === own[a + 1]) a += 2;
      else b += 2;
    }
    appendRow(overlap, row, shared);
  });
  return overlap;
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
  const ends = rows.flatMap((row, at) => [spans[at][0], row, spans[at].at(-1)!, row + 1]);
  return boundsOf(ends).map((side) => side * grain) as Bounds;
}

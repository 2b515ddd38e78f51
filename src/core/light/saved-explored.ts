import { InputError, shown } from '../errors.js';
import { appendRow, emptyRegion, type Region, type Size } from '../geometry/index.js';
import { LINE_KINDS, noLines, type Lines } from '../visibility/index.js';
import type { ExploredArea } from './explored-area.js';
import type { Sighting } from './sighting.js';

const VERSION = 2;

/** What has been explored, as JSON holds it. docs/library.md describes the format. */
export interface SavedExplored extends Size, Lines {
  version: number;
  regions: { grain: number; rows: number; spans: string }[];
}

/** Far more than a game explores. It bounds the memory that a damaged count can claim. */
const MAX_ROWS = 16_000_000;

const damaged = (part: string) =>
  new InputError(`explored is damaged in its ${part}; give what the explored of a Lighting gave, unchanged`);

export function saveExplored({ regions, lines }: ExploredArea, { width, height }: Size): SavedExplored {
  const copies = Object.fromEntries(LINE_KINDS.map((kind) => [kind, [...lines[kind]]])) as unknown as Lines;
  const saved = regions.map((region) => ({
    grain: region.grain,
    rows: region.rows.length,
    spans: encodeNumbers(numbersOf(region)),
  }));
  return { version: VERSION, width, height, regions: saved, ...copies };
}

export function loadExplored(saved: SavedExplored, map: Size): ExploredArea {
  if (typeof saved?.version !== 'number') throw damaged('version');
  if (saved.version !== VERSION) {
    throw new InputError(`explored has version ${saved.version}, and this fire2d reads ${VERSION}; use a newer one`);
  }
  if (saved.width !== map.width || saved.height !== map.height) {
    throw new InputError(`explored is of a map of ${shown(saved.width)}x${shown(saved.height)}; use it with that map`);
  }
  if (!Array.isArray(saved.regions)) throw damaged('regions');
  const lines = noLines();
  for (const kind of LINE_KINDS) lines[kind] = checkedPoints(saved[kind], 4, kind, map);
  return { lines, regions: saved.regions.map((region) => loadRegion(region, map)) };
}

export function checkSighting(sighting: Sighting, map: Size): Sighting {
  for (const kind of LINE_KINDS) checkedPoints(sighting?.[kind], 4, kind, map);
  const { length } = checkedPoints(sighting.polygon, 2, 'polygon', map);
  if (length > 0 && length < 6) throw damaged('polygon');
  return sighting;
}

function checkedPoints(values: number[], stride: number, part: string, { width, height }: Size): number[] {
  const slack = 1e-6 * (width + height);
  const isOnMap = (value: number, at: number) =>
    typeof value === 'number' && value >= -slack && value <= (at % 2 ? height : width) + slack;
  if (Array.isArray(values) && values.length % stride === 0 && Array.from(values).every(isOnMap)) return [...values];
  throw damaged(part);
}

/**
 * Run-length and delta encoding. Each run of equal rows gives: the number of rows skipped, the number of rows, the
 * number of span ends, and then each end minus the corresponding end in the previous run.
 */
function numbersOf(region: Region): number[] {
  const numbers: number[] = [];
  let [next, above, countAt] = [0, [] as readonly number[], 0];
  for (const [index, row] of region.rows.entries()) {
    const spans = region.spans[index];
    if (row === next && spans.length === above.length && spans.every((end, at) => end === above[at])) {
      numbers[countAt]++;
    } else {
      countAt = numbers.push(row - next, 1, spans.length) - 2;
      spans.forEach((end, at) => numbers.push(end - (above[at] ?? 0)));
    }
    [next, above] = [row + 1, spans];
  }
  return numbers;
}

function loadRegion(saved: SavedExplored['regions'][0], { width, height }: Size): Region {
  const isGrain = typeof saved?.grain === 'number' && Number.isInteger(Math.log2(saved.grain));
  if (!isGrain || typeof saved.spans !== 'string' || !(saved.rows <= MAX_ROWS)) throw damaged('regions');
  const { grain } = saved;
  const [numbers, region] = [decodeNumbers(saved.spans), emptyRegion(grain)];
  const { rows } = region;
  for (let at = 0, row = 0, above: number[] = []; at < numbers.length;) {
    const [skipped, count, length] = numbers.slice(at, (at += 3));
    const spans = numbers.slice(at, (at += length)).map((change, index) => change + (above[index] ?? 0));
    const isSorted = spans.every((end, index) => end > (spans[index - 1] ?? -1) && end * grain <= width);
    const fits =
      skipped >= 0 && count > 0 && rows.length + count <= saved.rows && (row + skipped + count) * grain <= height;
    if (!fits || !isSorted || !(length > 0) || length % 2 !== 0 || spans.length !== length) throw damaged('regions');
    for (let end = (row += skipped) + count; row < end; row++) appendRow(region, row, Object.freeze(spans));
    above = spans;
  }
  if (rows.length !== saved.rows) throw damaged('regions');
  return region;
}

// The variable-length quantities of source maps: five bits to a base64 digit, lowest first, and the sign in the first bit.
const DIGITS = 'ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/';

function encodeNumbers(numbers: number[]): string {
  const encode = (rest: number): string =>
    rest < 32 ? DIGITS[rest] : DIGITS[32 + (rest % 32)] + encode(Math.floor(rest / 32));
  return numbers.map((value) => encode(2 * Math.abs(value) + Number(value < 0))).join('');
}

function decodeNumbers(text: string): number[] {
  const numbers: number[] = [];
  let [value, weight] = [0, 1];
  for (const character of text) {
    const digit = DIGITS.indexOf(character);
    if (digit < 0) throw damaged('regions');
    value += (digit % 32) * weight;
    weight *= 32;
    if (digit >= 32) continue;
    numbers.push(value % 2 ? (1 - value) / 2 : value / 2);
    [value, weight] = [0, 1];
  }
  if (weight !== 1) throw damaged('regions');
  return numbers;
}

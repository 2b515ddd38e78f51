import { InputError, shown } from '../errors.js';
import { MapFile, type Reader } from './file.js';
import type { WallMap } from './map.js';
import { OptionError, checkParseOptions, type ParseOptions } from './options.js';
import { readCub } from './readers/cub.js';
import { readDes } from './readers/des.js';
import { readAsIs, readDrawn } from './readers/drawn.js';
import { readFoundry } from './readers/foundry.js';
import { readImage } from './readers/image.js';
import { readLdtk } from './readers/ldtk.js';
import { readMovingAi } from './readers/moving-ai.js';
import { refuseBinary, refuseOtherFormats } from './readers/other.js';
import { readPlainJson } from './readers/plain-json.js';
import { readSeparated } from './readers/separated.js';
import { readSokoban } from './readers/sokoban.js';
import { readTiled } from './readers/tiled.js';
import { readUniversalVtt } from './readers/uvtt.js';

/** The Foundry reader is first, since a compendium is not one JSON document but one on each line. */
const JSON_READERS = [readFoundry, readTiled, readLdtk, readUniversalVtt, readPlainJson, refuseOtherFormats];
const TEXT_READERS = [readMovingAi, readDes, readCub, readSokoban, readSeparated, readDrawn];
/** In order of priority; the last accepts any text. A function, since a top-level spread would not tree-shake. */
const allReaders = (): Reader[] => [readImage, refuseBinary, readAsIs, ...JSON_READERS, ...TEXT_READERS];

/**
 * Reads a map in any of the known formats, from a file's text or bytes or from parsed JSON. Throws an `InputError`
 * that names the cause if it cannot be sure.
 */
export function parseMap(content: string | Uint8Array | ArrayBuffer | object, options: ParseOptions = {}): WallMap {
  checkParseOptions(options);
  if (content instanceof ArrayBuffer) content = new Uint8Array(content);
  if (Array.isArray(content)) content = rowsAsText(content);
  if (typeof content !== 'string' && (typeof content !== 'object' || content === null)) {
    throw new InputError(`parseMap takes a map file's text, its bytes or its parsed JSON, not ${shown(content)}`);
  }
  const file = new MapFile(content, options);
  let map: WallMap | undefined;
  for (const read of typeof content === 'string' || file.bytes ? allReaders() : JSON_READERS) map ??= read(file);
  for (const unused of file.unused) {
    throw new OptionError(
      (names) => `${names[unused]} does nothing for a map of the kind ${map!.dialect}; leave it out`,
    );
  }
  refuseStrayWalls(map!);
  const { passedOver, possibleWalls } = file;
  return { ...map!, ...(passedOver.length > 0 && { passedOver }), ...(possibleWalls.length > 0 && { possibleWalls }) };
}

/** Serialises an array of rows, which the text readers accept as JSON. */
function rowsAsText(rows: unknown[]): string {
  if (rows.flat().every((cell) => /string|number|boolean/.test(typeof cell))) return JSON.stringify(rows);
  throw new InputError('a map that is a list must hold rows, each a string or a list of cells');
}

function refuseStrayWalls({ width, height, cells, solidCells, segments, walls = [], doors }: WallMap): void {
  if (cells ?? solidCells) return;
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  const ofDoors = doors.flatMap(({ from, to }) => [from.x, from.y, to.x, to.y]);
  for (const ends of [segments, ofDoors, ...walls.map((group) => group.segments as ArrayLike<number>)]) {
    for (let at = 0; at < ends.length; at += 4) {
      const [x1, x2] = [Math.min(ends[at], ends[at + 2]), Math.max(ends[at], ends[at + 2])];
      const [y1, y2] = [Math.min(ends[at + 1], ends[at + 3]), Math.max(ends[at + 1], ends[at + 3])];
      if (x2 >= 0 && y2 >= 0 && x1 <= width && y1 <= height) return;
      [left, top, right, bottom] = [Math.min(left, x1), Math.min(top, y1), Math.max(right, x2), Math.max(bottom, y2)];
    }
  }
  if (left === Infinity) return;
  throw new InputError(
    `all walls lie off the ${width}x${height} map, from ${left},${top} to ${right},${bottom}; move them, or make the map larger`,
  );
}

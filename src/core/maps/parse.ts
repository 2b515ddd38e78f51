import { InputError, shown } from '../errors.js';
import { boundsOf, segmentMeetsBox } from '../geometry/index.js';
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
import { notAGrid } from './text/rows.js';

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
  if (Array.isArray(content)) {
    if (!content.flat().every((cell) => /string|number|boolean/.test(typeof cell))) throw notAGrid();
    content = JSON.stringify(content);
  }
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

function refuseStrayWalls({ width, height, cells, solidCells, segments, walls = [], doors }: WallMap): void {
  if (cells ?? solidCells) return;
  const ofDoors = doors.flatMap(({ from, to }) => [from.x, from.y, to.x, to.y]);
  const lists = [segments, ofDoors, ...walls.map((group) => group.segments as ArrayLike<number>)];
  for (const ends of lists) {
    for (let at = 0; at < ends.length; at += 4) if (segmentMeetsBox(ends, at, 0, 0, width, height)) return;
  }
  const [left, top, right, bottom] = boundsOf(lists.flatMap((ends) => (ends.length > 0 ? boundsOf(ends) : [])));
  if (left === Infinity) return;
  const extent = `from ${left},${top} to ${right},${bottom}`;
  throw new InputError(`all walls lie off the ${width}x${height} map, ${extent}; move them, or make the map larger`);
}

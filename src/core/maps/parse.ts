import { InputError } from '../errors.js';
import { MapFile, type ParseOptions, type Reader } from './file.js';
import type { WallMap } from './map.js';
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

/** The first that knows a file reads it, by its own rules alone. The last takes any text. */
const READERS: Reader[] = [
  readImage,
  refuseBinary,
  readAsIs,
  readTiled,
  readLdtk,
  readUniversalVtt,
  readFoundry,
  readPlainJson,
  refuseOtherFormats,
  readMovingAi,
  readDes,
  readCub,
  readSokoban,
  readSeparated,
  readDrawn,
];

/** Reads a map in any of the known formats. Throws an `InputError` that names the cause if it cannot be sure. */
export function parseMap(content: string | Uint8Array | ArrayBuffer, options: ParseOptions = {}): WallMap {
  if (content instanceof ArrayBuffer) content = new Uint8Array(content);
  if (typeof content !== 'string' && !ArrayBuffer.isView(content)) {
    throw new InputError("parseMap takes the map file's text or its bytes");
  }
  const file = new MapFile(content, options);
  let map: WallMap | undefined;
  for (const read of READERS) map ??= read(file);
  const unused = file.unusedOption?.replace('asIs', 'as-is');
  if (unused) throw new InputError(`--${unused} does nothing for a map of the kind ${map!.dialect}; leave it out`);
  refuseStrayWalls(map!);
  return file.passedOver.length > 0 ? { ...map!, passedOver: file.passedOver } : map!;
}

function refuseStrayWalls({ width, height, cells, segments, walls = [], doors }: WallMap): void {
  if (cells) return;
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

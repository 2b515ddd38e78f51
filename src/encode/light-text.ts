import { regionContains } from '../core/geometry/index.js';
import { areaContains, litFloorInSight, nearViewOf, type Area, type Illumination } from '../core/light/index.js';
import { clamp, mix } from '../core/math.js';
import { CELL, markLit, openCellsOf } from '../core/survey/index.js';
import { linesOf, type Visibility } from '../core/visibility/index.js';
import { listedLights } from './light-report.js';

const [WALL, DOOR, OPEN_DOOR, LIT, HIDDEN, UNKNOWN, LIGHT, LINE_END] = Buffer.from("#+'*. @\n");
/** In cells: the spacing of samples along a line, and the offset at which each side of the line is sampled. */
const STRIDE = 0.25;
const BESIDE = 1e-6;

/** The map as a character for each cell. Under fog, its walls are only those that were seen, unless `showsAllWalls`. */
export function toText(visibility: Visibility, level: Illumination, crop?: Area, showsAllWalls = false): Uint8Array {
  const [{ fog }, lights] = [level, listedLights(level)];
  const near = fog?.viewers.map((viewer) => ({ ...viewer, ...nearViewOf(viewer) }));
  const { columns, rows, values } = markLit(openCellsOf(visibility), visibility, near ?? lights);
  const far = litFloorInSight(fog?.viewers ?? []);
  const text = new Uint8Array((columns + 1) * rows).fill(LINE_END);
  const indexOf = (x: number, y: number) =>
    clamp(Math.floor(y), 0, rows - 1) * (columns + 1) + clamp(Math.floor(x), 0, columns - 1);
  for (let y = 0, cell = 0; y < rows; y++) {
    for (let x = 0; x < columns; x++, cell++) {
      const isKnown =
        !fog || (values[cell] === CELL.solid ? showsAllWalls : areaContains(fog.explored, x + 0.5, y + 0.5));
      const isLit = values[cell] === CELL.lit || far.some((region) => regionContains(region, x + 0.5, y + 0.5));
      text[cell + y] = isLit ? LIT : !isKnown ? UNKNOWN : visibility.isSolid(x, y) ? WALL : HIDDEN;
    }
  }

  // A line between two cells is drawn in the less visible cell, or on a tie in the lower or the right one. A wall that
  // was seen under fog is drawn in the cell behind it.
  const floor = text.slice();
  const knownOf = (index: number) => [HIDDEN, LIT].indexOf(floor[index]);
  const mark = (ends: number[], character: number, facesViewer = false) => {
    for (let at = 0; at < ends.length; at += 4) {
      const [ax, ay, bx, by] = ends.slice(at, at + 4);
      const count = Math.ceil(Math.hypot(bx - ax, by - ay) / STRIDE);
      for (let step = 0.5; step < count; step++) {
        const [x, y] = [mix(ax, bx, step / count), mix(ay, by, step / count)];
        const [before, after] = [indexOf(x - BESIDE, y - BESIDE), indexOf(x + BESIDE, y + BESIDE)];
        const behind = indexOf(x + BESIDE * Math.sign(by - ay), y - BESIDE * Math.sign(bx - ax));
        text[facesViewer ? behind : knownOf(before) < knownOf(after) ? before : after] = character;
      }
    }
  };
  const seen = showsAllWalls ? undefined : fog?.explored.lines;
  const lines = seen ?? linesOf(visibility);
  mark(lines.walls, WALL, seen !== undefined);
  mark(lines.seeThrough, WALL);
  mark(lines.openDoors, OPEN_DOOR);
  mark(lines.doors, DOOR);
  for (const { x, y, name = '' } of lights) {
    text[indexOf(x, y)] = /^[a-z]/i.test(name) ? name.toUpperCase().charCodeAt(0) : LIGHT;
  }
  return crop ? cropped(text, columns, rows, crop) : text;
}

function cropped(text: Uint8Array, columns: number, rows: number, crop: Area): Uint8Array {
  const [left, top] = [Math.floor(crop.x), Math.floor(crop.y)];
  const [width, height] = [Math.ceil(crop.x + crop.width) - left, Math.ceil(crop.y + crop.height) - top];
  return Uint8Array.from({ length: (width + 1) * height }, (_, at) => {
    const [x, y] = [left + (at % (width + 1)), top + Math.floor(at / (width + 1))];
    if (x === left + width) return LINE_END;
    return x >= 0 && y >= 0 && x < columns && y < rows ? text[y * (columns + 1) + x] : UNKNOWN;
  });
}

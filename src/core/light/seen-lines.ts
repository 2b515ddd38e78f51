/**
 * Remembers seen walls and doors. Each view removes the parts of lines that it shows to be gone, and merges in the
 * lines that it sees. The method is fire2d's own.
 */
import { MAX_SCAN_SIDE, lengthOfPath, regionContains, type Bounds, type Region } from '../geometry/index.js';
import { mix } from '../math.js';
import { LINE_KINDS, type Lines, type Visibility } from '../visibility/index.js';
import { LineIndex, type IndexedLine } from './line-index.js';

/** The distance between the points at which a remembered line is checked against a view, in a region's squares. */
const SAMPLE_SPACING = 4;

/** The walls and doors that have been seen, as they were last seen. Collinear lines that touch are merged. */
export class SeenLines {
  private readonly indexes: LineIndex[];
  /** Scratch space: the current line, the R-tree for its kind, and a query box. */
  private readonly line = [0.5, 0.5, 0.5, 0.5];
  private index: LineIndex;
  private readonly box = { minX: NaN, minY: NaN, maxX: NaN, maxY: NaN };
  private readonly bounds: Bounds = [NaN, NaN, NaN, NaN];

  /** `tolerance` is how far apart two points may be that are the same but for rounding. */
  constructor(
    lines: Lines,
    private readonly tolerance: number,
  ) {
    this.indexes = LINE_KINDS.map((kind) => new LineIndex(lines[kind]));
    this.index = this.indexes[0];
  }

  /** Records one view's lines and area. `map` is the map that was viewed, if known. */
  update(seen: Lines, area: Region, bounds: Bounds, map: Visibility | undefined): void {
    const { line } = this;
    LINE_KINDS.forEach((kind, order) => {
      const index = (this.index = this.indexes[order]);
      const blocks = kind === 'walls' || kind === 'doors';
      this.setBox(bounds, this.tolerance + area.grain);
      // Only an edit can remove a wall, so there is usually nothing to check.
      const isUnedited =
        blocks &&
        map !== undefined &&
        (index.minRevision >= map.revision || !index.some(this.box, (entry) => this.mayBeGone(entry, map)));
      if (index.ends.length > 0 && !isUnedited) {
        for (const entry of index.near(this.box)) {
          if (blocks && map && !this.mayBeGone(entry, map)) continue;
          const parts = partsStillThere(index.ends, entry.at, area, blocks, map);
          if (!parts && blocks && map && isIntact(index.ends, entry.at, area.grain, map)) entry.revision = map.revision;
          if (!parts) continue;
          index.remove(entry);
          for (const part of parts) index.add(part);
        }
      }
      for (let at = 0; at < seen[kind].length; at += 4) {
        for (let part = 0; part < 4; part++) line[part] = seen[kind][at + part];
        this.setBox(line, this.tolerance);
        if (!index.some(this.box, this.containsLine)) this.merge(line.slice(), map ? map.revision : -1);
      }
    });
  }

  private setBox(ends: number[], margin: number): void {
    const { box } = this;
    box.minX = Math.min(ends[0], ends[2]) - margin;
    box.minY = Math.min(ends[1], ends[3]) - margin;
    box.maxX = Math.max(ends[0], ends[2]) + margin;
    box.maxY = Math.max(ends[1], ends[3]) + margin;
  }

  private mayBeGone(entry: IndexedLine, map: Visibility): boolean {
    const { bounds, tolerance } = this;
    if (entry.revision === map.revision) return false;
    bounds[0] = entry.minX - tolerance;
    bounds[1] = entry.minY - tolerance;
    bounds[2] = entry.maxX + tolerance;
    bounds[3] = entry.maxY + tolerance;
    if (entry.revision < 0 || map.wasEdited(bounds, entry.revision)) return true;
    entry.revision = map.revision;
    return false;
  }

  /** Whether a remembered line contains the whole current line, and has the same direction. */
  private readonly containsLine = ({ at }: IndexedLine): boolean => {
    const { line, tolerance } = this;
    const { ends } = this.index;
    const dx = ends[at + 2] - ends[at];
    const dy = ends[at + 3] - ends[at + 1];
    const length = Math.sqrt(dx * dx + dy * dy);
    for (let end = 0, before = -Infinity; end < 4; end += 2) {
      const along = ((line[end] - ends[at]) * dx + (line[end + 1] - ends[at + 1]) * dy) / length;
      const aside = ((line[end] - ends[at]) * dy - (line[end + 1] - ends[at + 1]) * dx) / length;
      if (!(Math.abs(aside) <= tolerance) || along < Math.max(0, before) - tolerance || along > length + tolerance) {
        return false;
      }
      before = along;
    }
    return true;
  };

  private merge(added: number[], revision: number): void {
    const { index } = this;
    for (const entry of index.near(this.box)) {
      const joined = join(index.lineOf(entry), added, this.tolerance);
      if (!joined) continue;
      added = joined;
      revision = Math.min(revision, entry.revision);
      index.remove(entry);
    }
    index.add(added, revision);
  }
}

/** The union of two lines if they are collinear, have the same direction and touch. Otherwise undefined. */
function join(a: number[], b: number[], tolerance: number): number[] | undefined {
  const [long, short] = lengthOfPath(a) >= lengthOfPath(b) ? [a, b] : [b, a];
  const length = lengthOfPath(long);
  const [dx, dy] = [(long[2] - long[0]) / length, (long[3] - long[1]) / length];
  const along = (end: number) => (short[end] - long[0]) * dx + (short[end + 1] - long[1]) * dy;
  const aside = (end: number) => Math.abs((short[end] - long[0]) * dy - (short[end + 1] - long[1]) * dx);
  const isOnLine = aside(0) <= tolerance && aside(2) <= tolerance && along(0) <= along(2) + tolerance;
  if (!isOnLine || along(2) < -tolerance || along(0) > length + tolerance) return undefined;
  return [
    ...(along(0) < -tolerance ? short : long).slice(0, 2),
    ...(along(2) > length + tolerance ? short : long).slice(2),
  ];
}

/**
 * The parts of a remembered line that may still exist, or undefined if it is unchanged. A part that blocks sight is
 * gone if both of its sides are seen and nothing separates them. A see-through part is dropped wherever it is seen,
 * because the new sighting adds it again if it still exists.
 */
function partsStillThere(
  ends: number[],
  at: number,
  area: Region,
  blocks: boolean,
  map?: Visibility,
): number[][] | undefined {
  const { ax, ay, bx, by, count, normalX, normalY } = samplingOf(ends, at, area.grain);
  let parts: number[][] | undefined;
  let [start, startX, startY] = [0, ax, ay];
  for (let step = 0.5; step < count; step++) {
    const x = mix(ax, bx, step / count);
    const y = mix(ay, by, step / count);
    const isBehindSeen = regionContains(area, x - normalX, y - normalY);
    const isGone = blocks
      ? isBehindSeen &&
        regionContains(area, x + normalX, y + normalY) &&
        (!map || map.canSee(x - normalX, y - normalY, x + normalX, y + normalY))
      : isBehindSeen || regionContains(area, x + normalX, y + normalY);
    if (!isGone) continue;
    parts ??= [];
    // The region is slightly smaller than the view, so also drop a short stub next to a removed part.
    if (step - start > 2) parts.push([startX, startY, x, y]);
    [start, startX, startY] = [step, x, y];
  }
  if (count - start > 2) parts?.push([startX, startY, bx, by]);
  return parts;
}

/** Whether all of a line still blocks sight, seen or not. */
function isIntact(ends: number[], at: number, grain: number, map: Visibility): boolean {
  const { ax, ay, bx, by, count, normalX, normalY } = samplingOf(ends, at, grain);
  for (let step = 0.5; step < count; step++) {
    const x = mix(ax, bx, step / count);
    const y = mix(ay, by, step / count);
    if (map.canSee(x - normalX, y - normalY, x + normalX, y + normalY)) return false;
  }
  return true;
}

/** A line's ends, its number of samples, and the offset to each side of it. */
function samplingOf(ends: number[], at: number, grain: number) {
  const [ax, ay, bx, by] = [ends[at], ends[at + 1], ends[at + 2], ends[at + 3]];
  const length = Math.sqrt((bx - ax) ** 2 + (by - ay) ** 2);
  const count = Math.min(Math.ceil(length / (SAMPLE_SPACING * grain)), MAX_SCAN_SIDE);
  return {
    ax,
    ay,
    bx,
    by,
    count,
    normalX: (0.5 * grain * (ay - by)) / length,
    normalY: (0.5 * grain * (bx - ax)) / length,
  };
}

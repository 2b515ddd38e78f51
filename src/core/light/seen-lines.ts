import { MAX_GRAINS, regionContains, type Bounds, type Region } from '../geometry/index.js';
import { mix } from '../math.js';
import { LINE_KINDS, type Lines, type Visibility } from '../visibility/index.js';
import { LineIndex, type IndexedLine } from './line-index.js';

/** In grains of a region: how often a remembered line is held against what is seen. */
const SPACING = 4;

/** The walls and doors that have been seen, as they were last seen. Stretches that meet along a line are one. */
export class SeenLines {
  private readonly indexes: LineIndex[];
  /** The line in hand, its index, and a box round it or round a view. */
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

  /** Takes the lines and the area of one view, and the map that it was of, if that is known. */
  update(seen: Lines, area: Region, bounds: Bounds, map: Visibility | undefined): void {
    const { line } = this;
    LINE_KINDS.forEach((kind, order) => {
      const index = (this.index = this.indexes[order]);
      const blocks = kind === 'walls' || kind === 'doors';
      this.setBox(bounds, this.tolerance + area.grain);
      // Only an edit takes a wall away, so there is seldom one to look at.
      const isUnedited =
        blocks &&
        map !== undefined &&
        (index.minRevision >= map.revision || !index.some(this.box, (entry) => this.mayBeGone(entry, map)));
      if (index.ends.length > 0 && !isUnedited) {
        for (const entry of index.near(this.box)) {
          if (blocks && map && !this.mayBeGone(entry, map)) continue;
          const parts = partsStillThere(index.ends, entry.at, area, blocks, map);
          if (!parts && blocks && map && isWhole(index.ends, entry.at, area.grain, map)) entry.revision = map.revision;
          if (!parts) continue;
          index.remove(entry);
          for (const part of parts) index.add(part);
        }
      }
      for (let at = 0; at < seen[kind].length; at += 4) {
        for (let part = 0; part < 4; part++) line[part] = seen[kind][at + part];
        this.setBox(line, this.tolerance);
        if (!index.some(this.box, this.holdsLine)) this.merge(line.slice(), map ? map.revision : -1);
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

  /** Whether a known line takes in all of the one in hand, and runs the same way. */
  private readonly holdsLine = ({ at }: IndexedLine): boolean => {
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

const lengthOf = (line: number[]) => Math.sqrt((line[2] - line[0]) ** 2 + (line[3] - line[1]) ** 2);

/** Both as one, if they run the same way along one line, and touch. */
function join(a: number[], b: number[], tolerance: number): number[] | undefined {
  const [long, short] = lengthOf(a) >= lengthOf(b) ? [a, b] : [b, a];
  const length = lengthOf(long);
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
 * A line less the stretches that are known to have gone, or undefined if none is. One that blocks has gone where both of
 * its sides are seen and nothing parts them. One that sight passes is dropped wherever it is seen, since the sighting has
 * it if it is still there.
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
    // The region falls a little short of what is seen, so a stub beside a stretch that has gone went with it.
    if (step - start > 2) parts.push([startX, startY, x, y]);
    [start, startX, startY] = [step, x, y];
  }
  if (count - start > 2) parts?.push([startX, startY, bx, by]);
  return parts;
}

/** Whether all of a line still blocks sight, seen or not. */
function isWhole(ends: number[], at: number, grain: number, map: Visibility): boolean {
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
  const count = Math.min(Math.ceil(length / (SPACING * grain)), MAX_GRAINS);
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

import { MOST_GRAINS, boundsOf, regionContains, type Bounds, type Point, type Region } from '../geometry/index.js';
import { mix } from '../math.js';
import { LINE_KINDS, type Lines } from '../visibility/index.js';
import { LineIndex } from './line-index.js';

export type IsClear = (a: Point, b: Point) => boolean;

/** In grains of a region: how often a remembered line is held against what is seen. */
const SPACING = 4;

/** The walls and doors that have been seen, as they were last seen. Stretches that meet along a line are one. */
export class SeenLines {
  private readonly indexes: LineIndex[];

  /** `tolerance` is how far apart two points may be that are the same but for rounding. */
  constructor(
    lines: Lines,
    private readonly tolerance: number,
  ) {
    this.indexes = LINE_KINDS.map((kind) => new LineIndex(lines[kind]));
  }

  /** Takes the lines and the area of one view. `isClear` says whether sight passes between two points now. */
  update(seen: Lines, area: Region, bounds: Bounds, isClear: IsClear): void {
    LINE_KINDS.forEach((kind, order) => {
      const index = this.indexes[order];
      const blocks = kind === 'walls' || kind === 'doors';
      for (const entry of index.near(bounds, this.tolerance + area.grain)) {
        const parts = partsStillThere(index.ends, entry.at, area, blocks ? isClear : undefined);
        if (!parts) continue;
        index.remove(entry);
        for (const part of parts) index.add(part);
      }
      for (let at = 0; at < seen[kind].length; at += 4) this.merge(index, seen[kind].slice(at, at + 4));
    });
  }

  private merge(index: LineIndex, added: number[]): void {
    for (const entry of index.near(boundsOf(added), this.tolerance)) {
      const known = index.lineOf(entry);
      const joined = join(known, added, this.tolerance);
      if (!joined) continue;
      if (joined.every((value, at) => value === known[at])) return;
      added = joined;
      index.remove(entry);
    }
    index.add(added);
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
function partsStillThere(ends: number[], at: number, area: Region, isClear?: IsClear): number[][] | undefined {
  const [ax, ay, bx, by] = [ends[at], ends[at + 1], ends[at + 2], ends[at + 3]];
  const length = Math.sqrt((bx - ax) ** 2 + (by - ay) ** 2);
  const count = Math.min(Math.ceil(length / (SPACING * area.grain)), MOST_GRAINS);
  const [normalX, normalY] = [(0.5 * area.grain * (ay - by)) / length, (0.5 * area.grain * (bx - ax)) / length];
  let parts: number[][] | undefined;
  let [start, startX, startY] = [0, ax, ay];
  for (let step = 0.5; step < count; step++) {
    const x = mix(ax, bx, step / count);
    const y = mix(ay, by, step / count);
    const isBehindSeen = regionContains(area, x - normalX, y - normalY);
    const isGone = isClear
      ? isBehindSeen &&
        regionContains(area, x + normalX, y + normalY) &&
        isClear({ x: x - normalX, y: y - normalY }, { x: x + normalX, y: y + normalY })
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

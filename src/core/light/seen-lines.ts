import {
  MOST_GRAINS,
  regionContains,
  segmentMeetsBox,
  type Bounds,
  type Point,
  type Region,
} from '../geometry/index.js';
import { mix } from '../math.js';
import { LINE_KINDS, type Lines } from './lines.js';

/** In grains of a region: how often a remembered line is held against what is seen. */
const SPACING = 4;

/** The walls and doors that have been seen, as they were last seen. Stretches that meet along a line are one. */
export class SeenLines {
  /** `tolerance` is how far apart two points may be that are the same but for rounding. */
  constructor(
    readonly lines: Lines,
    private readonly tolerance: number,
  ) {}

  /** Takes the lines and the area of one view. `isClear` says whether sight passes between two points now. */
  update(
    seen: Lines,
    area: Region,
    [left, top, right, bottom]: Bounds,
    isClear: (a: Point, b: Point) => boolean,
  ): void {
    const margin = this.tolerance + area.grain;
    for (const kind of LINE_KINDS) {
      const all = this.lines[kind];
      const near: number[][] = [];
      let kept = 0;
      for (let at = 0; at < all.length; at += 4) {
        if (segmentMeetsBox(all, at, left - margin, top - margin, right + margin, bottom + margin)) {
          near.push(
            ...partsStillThere(all.slice(at, at + 4), area, kind === 'walls' || kind === 'doors' ? isClear : undefined),
          );
        } else for (let end = at; end < at + 4; end++) all[kept++] = all[end];
      }
      for (let at = 0; at < seen[kind].length; at += 4) this.merge(near, seen[kind].slice(at, at + 4));
      all.length = kept;
      for (const line of near) all.push(...line);
    }
  }

  private merge(lines: number[][], added: number[]): void {
    for (let index = lines.length - 1; index >= 0; index--) {
      const joined = join(lines[index], added, this.tolerance);
      if (!joined) continue;
      added = joined;
      lines[index] = lines.at(-1)!;
      lines.pop();
    }
    lines.push(added);
  }
}

const lengthOf = (line: number[]) => Math.sqrt((line[2] - line[0]) ** 2 + (line[3] - line[1]) ** 2);

/** Both as one, if they run the same way along one line, and touch. */
function join(a: number[], b: number[], tolerance: number): number[] | undefined {
  const [left, right] = [Math.min(b[0], b[2]) - tolerance, Math.max(b[0], b[2]) + tolerance];
  if (!segmentMeetsBox(a, 0, left, Math.min(b[1], b[3]) - tolerance, right, Math.max(b[1], b[3]) + tolerance)) {
    return undefined;
  }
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
 * A line less the stretches that are known to have gone. One that blocks has gone where both of its sides are seen and
 * nothing parts them. One that sight passes is dropped wherever it is seen, since the sighting has it if it is still there.
 */
function partsStillThere(
  line: number[],
  area: Region,
  isClear: ((a: Point, b: Point) => boolean) | undefined,
): number[][] {
  const [ax, ay, bx, by] = line;
  const length = lengthOf(line);
  const count = Math.min(Math.ceil(length / (SPACING * area.grain)), MOST_GRAINS);
  const [normalX, normalY] = [(0.5 * area.grain * (ay - by)) / length, (0.5 * area.grain * (bx - ax)) / length];
  const pointAt = (step: number) =>
    step === count ? [bx, by] : [mix(ax, bx, step / count), mix(ay, by, step / count)];
  const isGone = (step: number) => {
    const [x, y] = [mix(ax, bx, step / count), mix(ay, by, step / count)];
    const isBehindSeen = regionContains(area, x - normalX, y - normalY);
    if (!isClear) return isBehindSeen || regionContains(area, x + normalX, y + normalY);
    return (
      isBehindSeen &&
      regionContains(area, x + normalX, y + normalY) &&
      isClear({ x: x - normalX, y: y - normalY }, { x: x + normalX, y: y + normalY })
    );
  };
  const parts: number[][] = [];
  let start = 0;
  for (let step = 0.5; step < count; step++) {
    if (!isGone(step)) continue;
    // The region falls a little short of what is seen, so a stub beside a stretch that has gone went with it.
    if (step - start > 2) parts.push([...pointAt(start), ...pointAt(step)]);
    start = step;
  }
  if (start === 0) return [line];
  return count - start > 2 ? [...parts, [...pointAt(start), bx, by]] : parts;
}

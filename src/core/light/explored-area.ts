import { regionContains, snapshotOf, type Region } from '../geometry/index.js';
import { LINE_KINDS, noLines, type Lines } from '../visibility/index.js';

/** Everything that has been seen. Its memory grows with the length of its outline, not the length of the game. */
export interface ExploredArea {
  /** Their union is the floor that was seen. They differ in grain, and there is usually one. */
  regions: Region[];
  lines: Lines;
}

export const areaContains = ({ regions }: ExploredArea, x: number, y: number): boolean =>
  regions.some((region) => regionContains(region, x, y));

/** A copy that later exploring does not change. */
export function copyOfArea({ regions, lines }: ExploredArea): ExploredArea {
  const copy = {
    regions: regions.map(snapshotOf),
    lines: noLines(),
  };
  for (const kind of LINE_KINDS) copy.lines[kind] = [...lines[kind]];
  return copy;
}

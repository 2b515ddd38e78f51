import { regionContains, type Region } from '../geometry/index.js';
import type { Lines } from '../visibility/index.js';

/** All that has been seen. Its size follows its outline, however long the game. */
export interface ExploredArea {
  /** Their union is the floor that was seen. They differ in grain, and there is usually one. */
  regions: Region[];
  lines: Lines;
}

export const isWithin = ({ regions }: ExploredArea, x: number, y: number): boolean =>
  regions.some((region) => regionContains(region, x, y));

import type { Algorithm } from './algorithm.js';
import { endpoints } from './endpoints.js';
import { exact } from './exact.js';
import { intervalTree } from './interval-tree.js';
import { pixels } from './pixels.js';
import { rays } from './rays.js';

/** Ordered from the most naive to the most refined. */
export const ALGORITHMS = { pixels, rays, endpoints, 'interval-tree': intervalTree, exact } satisfies Record<
  string,
  Algorithm
>;

export type AlgorithmName = keyof typeof ALGORITHMS;

export const ALGORITHM_NAMES = Object.keys(ALGORITHMS) as AlgorithmName[];

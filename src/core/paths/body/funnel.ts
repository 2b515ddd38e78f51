/** The shortest path for a point through a corridor: the funnel algorithm of Lee and Preparata (1984). */
import { LIGHT, TARGET, next, prev, type Mesh } from '../../visibility/index.js';
import { LEFT, RIGHT, type Corridor } from './corridor.js';

export class Funnel {
  /** Two chains that meet at the apex: the left one grows downwards, and the right one upwards. Each entry is a portal. */
  private chains = new Int32Array(0);

  constructor(private readonly mesh: Mesh) {}

  /** Calls `turn` for each vertex at which the path from LIGHT to TARGET turns, with the first portal that ends there. */
  run({ portals, length }: Corridor, turn: (portal: number, side: number) => void): void {
    const { pointAt, points } = this.mesh;
    if (this.chains.length < 4 * length + 8) this.chains = new Int32Array(8 * length + 8);
    // Pairs of a vertex and its portal.
    const { chains } = this;
    let apex = 2 * length + 2;
    let [left, right] = [apex, apex];
    chains[apex] = LIGHT;

    const addLeft = (vertex: number, portal: number) => {
      while (left < apex && points.orient(chains[left + 2], chains[left], vertex) <= 0) left += 2;
      while (left === apex && right > apex && points.orient(chains[apex], chains[apex + 2], vertex) < 0) {
        turn(chains[(left = apex += 2) + 1], RIGHT);
      }
      chains[(left -= 2)] = vertex;
      chains[left + 1] = portal;
    };
    const addRight = (vertex: number, portal: number) => {
      while (right > apex && points.orient(chains[right - 2], chains[right], vertex) >= 0) right -= 2;
      while (right === apex && left < apex && points.orient(chains[apex], chains[apex - 2], vertex) > 0) {
        turn(chains[(right = apex -= 2) + 1], LEFT);
      }
      chains[(right += 2)] = vertex;
      chains[right + 1] = portal;
    };

    for (let portal = 0, lastLeft = -1, lastRight = -1; portal < length; portal++) {
      if (lastLeft !== (lastLeft = pointAt[prev(portals[portal])])) addLeft(lastLeft, portal);
      if (lastRight !== (lastRight = pointAt[next(portals[portal])])) addRight(lastRight, portal);
    }
    addLeft(TARGET, length);
    for (let at = apex - 2; at > left; at -= 2) turn(chains[at + 1], LEFT);
  }
}

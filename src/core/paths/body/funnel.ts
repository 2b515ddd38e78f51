/** The shortest path for a point through a corridor: the funnel algorithm of Lee and Preparata (1984). */
import { LIGHT, TARGET, type Mesh } from '../../visibility/index.js';
import { LEFT, RIGHT, type Corridor } from './corridor.js';

export class Funnel {
  /**
   * Two chains of vertices that meet at the apex. The left one grows downwards, and the right one upwards. Each entry is
   * a pair of a vertex and the first portal that ends there.
   */
  private chains = new Int32Array(0);
  private apex = 0;
  /** Where the left and the right chain end. */
  private readonly ends = new Int32Array(2);

  /** `onTurn` is given each vertex at which a path turns, as a portal and one of its sides. */
  constructor(
    private readonly mesh: Mesh,
    private readonly onTurn: (portal: number, side: number) => void,
  ) {}

  /** For the path from LIGHT to TARGET. */
  run(corridor: Corridor): void {
    const { pointAt } = this.mesh;
    const { length } = corridor;
    if (this.chains.length < 4 * length + 8) this.chains = new Int32Array(8 * length + 8);
    this.ends.fill((this.apex = 2 * length + 2));
    this.chains[this.apex] = LIGHT;
    for (let portal = 0, left = -1, right = -1; portal < length; portal++) {
      if (left !== (left = pointAt[corridor.endOf(portal, LEFT)])) this.add(left, portal, LEFT);
      if (right !== (right = pointAt[corridor.endOf(portal, RIGHT)])) this.add(right, portal, RIGHT);
    }
    this.add(TARGET, length, LEFT);
    for (let at = this.apex - 2; at > this.ends[0]; at -= 2) this.onTurn(this.chains[at + 1], LEFT);
  }

  private add(vertex: number, portal: number, side: number): void {
    const { chains, ends } = this;
    const { points } = this.mesh;
    const own = side === LEFT ? 0 : 1;
    const inwards = 2 * side;
    let end = ends[own];
    while (end !== this.apex && side * points.orient(chains[end + inwards], chains[end], vertex) <= 0) end += inwards;
    // Once its own chain is used up, the vertex may lie behind the other one, which the path then goes round.
    while (
      end === this.apex &&
      end !== ends[1 - own] &&
      side * points.orient(chains[end], chains[end + inwards], vertex) < 0
    ) {
      end = this.apex += inwards;
      this.onTurn(chains[end + 1], -side);
    }
    chains[(ends[own] = end - inwards)] = vertex;
    chains[ends[own] + 1] = portal;
  }
}

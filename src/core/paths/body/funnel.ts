/**
 * The shortest path for a point through a corridor, by the funnel algorithm (Lee and Preparata, "Euclidean Shortest
 * Paths in the Presence of Rectilinear Barriers", 1984).
 */
import { LIGHT, TARGET, type Mesh } from '../../visibility/index.js';
import { LEFT, RIGHT, type Corridor } from './corridor.js';

export class Funnel {
  /**
   * A deque of two chains of vertices that meet at the apex. The left chain grows towards lower indexes, and the right
   * towards higher. Each entry is two numbers: a vertex, and the first portal that ends at that vertex.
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

  /** Finds the path from the mesh's scratch point LIGHT (the start) to TARGET (the goal). */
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
    // If this side's chain is empty, the vertex may lie past the other chain. The apex then advances along that chain.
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

import type { Point } from '../../geometry/index.js';
import { across, next, prev, turn, type Mesh } from '../../visibility/index.js';
import { bitOf, type Anchor, type TriangleWidth } from './width.js';

/** An edge has two corners that face it. This numbers it by the lower, with four numbers to a triangle. */
export function edgeOf(mesh: Mesh, corner: number): number {
  const lower = Math.min(corner, across(mesh, corner));
  return ((lower >> 1) & ~3) | (lower & 3);
}

/**
 * What one query has learned about where its disc can go. The search marks the edges that it reaches, and a flood fill
 * from the goal ends it early if the goal's connected component is a small one.
 */
export class Components {
  /** Whether every edge that the disc can reach is marked. */
  isComplete = false;
  /** By edge: `reached` for the start's component, a higher label for each other one, and a lower if unknown. */
  private labels = new Int32Array(0);
  private reached = 0;
  private label = 0;
  private readonly pending: number[] = [];
  private pendingCount = 0;
  private isConnected = false;

  constructor(
    private readonly mesh: Mesh,
    private readonly width: TriangleWidth,
  ) {}

  reset(): void {
    if (this.labels.length < 4 * this.mesh.open.length) this.labels = new Int32Array(4 * this.mesh.open.length);
    this.reached = ++this.label;
    this.isComplete = false;
  }

  markReached(corner: number): void {
    this.labels[edgeOf(this.mesh, corner)] = this.reached;
  }

  /** Whether the disc is known to be unable to cross the edge that a corner faces. */
  private isUnreachable(corner: number): boolean {
    const label = this.labels[edgeOf(this.mesh, corner)];
    return this.isComplete ? label !== this.reached : label > this.reached;
  }

  /** Whether the disc may be able to enter a corner's triangle. */
  mayEnter(corner: number): boolean {
    for (let edge = corner & ~3, end = edge + 3; edge < end; edge++) {
      if (!this.mesh.stopsBodies(edge) && !this.isUnreachable(edge)) return true;
    }
    return false;
  }

  /** Starts a flood fill. Returns false if the goal is already known to be unreachable. */
  floodFrom({ triangle, exits }: Anchor): boolean {
    let isOpen = false;
    for (let edge = 0; edge < 3; edge++) isOpen ||= (exits & bitOf(edge)) !== 0 && !this.isUnreachable(triangle + edge);
    if (!isOpen) return false;
    this.label++;
    this.pendingCount = 0;
    this.isConnected = false;
    for (let edge = 0; edge < 3; edge++) if (exits & bitOf(edge)) this.cross(triangle + edge);
    return true;
  }

  /** Floods some more triangles, depth first towards the start. Returns false once the goal has proved unreachable. */
  advance(count: number, { x, y }: Point): boolean {
    const { pointAt, points } = this.mesh;
    const { xy } = points;
    for (; count > 0 && !this.isConnected; count--) {
      if (this.pendingCount === 0) return false;
      const entry = this.pending[--this.pendingCount];
      const exits = this.width.exitsFrom(entry);
      const a = 2 * pointAt[next(entry)];
      const b = 2 * pointAt[prev(entry)];
      const isNextNearer = (xy[a] - x) ** 2 + (xy[a + 1] - y) ** 2 < (xy[b] - x) ** 2 + (xy[b + 1] - y) ** 2;
      // The edge that the nearer corner faces leads further off, so it goes on the stack first.
      const nearer = turn(entry, !isNextNearer);
      const further = turn(entry, isNextNearer);
      if (exits & bitOf(nearer)) this.cross(nearer);
      if (exits & bitOf(further)) this.cross(further);
    }
    return true;
  }

  private cross(corner: number): void {
    const edge = edgeOf(this.mesh, corner);
    if (this.labels[edge] === this.reached) this.isConnected = true;
    else if (this.labels[edge] !== this.label) {
      this.labels[edge] = this.label;
      this.pending[this.pendingCount++] = across(this.mesh, corner);
    }
  }
}

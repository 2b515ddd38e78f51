/**
 * The connected components of the mesh's edges, for a point or a disc. Incremental flood fills label the edges, and
 * merge where they meet by union-find with path halving (Tarjan and van Leeuwen, "Worst-Case Analysis of Set Union
 * Algorithms", 1984).
 */
import type { Point } from '../geometry/index.js';
import { across, next, prev, slotOf, turn, type Mesh } from '../visibility/index.js';
import { bitOf } from './filter.js';

/** An edge's number: the slot of the lower of the two corners that face it. */
export const edgeOf = (mesh: Mesh, corner: number): number => slotOf(Math.min(corner, across(mesh, corner)));

/** The component of the edges that the corridor search has reached. The search labels them, and no flood fill does. */
export const REACHED = 0;

export class Components {
  /** Whether the search has marked every edge that it can reach. */
  isReachedComplete = false;
  /** By edge: `base` plus its component. Lower labels are from before the latest reset. */
  private labels = new Int32Array(0);
  private base = 0;
  private count = 1;
  /** The union-find forest: each component's parent, or itself for a root. */
  private readonly parents = [REACHED];
  /**
   * For each component, the flood fill's stack: the corners whose triangles it has yet to enter, by the edges they
   * face.
   */
  private readonly stacks: number[][] = [[]];
  /** The size of each stack. The arrays never shrink, so that a query allocates nothing. */
  private readonly sizes = [0];

  constructor(
    private readonly mesh: Mesh,
    private readonly body: { exitsFrom(entry: number): number },
  ) {}

  reset(): void {
    if (this.labels.length < 4 * this.mesh.open.length) this.labels = new Int32Array(4 * this.mesh.open.length);
    this.base += this.count;
    this.count = 1;
    this.isReachedComplete = false;
  }

  markReached(corner: number): void {
    this.labels[edgeOf(this.mesh, corner)] = this.base;
  }

  /** The component of a position in a triangle, from which the body can reach the edges in the bit set `exits`. */
  at(triangle: number, exits: number): number {
    // A triangle has four slots and three edges, so the spare slot labels a triangle with no exit.
    let component = exits === 0 ? this.ensureLabel(slotOf(triangle + 3)) : -1;
    for (let corner = triangle; corner < triangle + 3; corner++) {
      if ((exits & bitOf(corner)) === 0) continue;
      const edge = edgeOf(this.mesh, corner);
      const isNew = this.labels[edge] < this.base;
      const own = this.ensureLabel(edge, component);
      if (isNew && own !== REACHED) {
        this.push(own, corner);
        this.push(own, across(this.mesh, corner));
      }
      component = component < 0 ? own : this.merge(component, own);
    }
    return component;
  }

  /** True if the flood fills so far prove that no path joins two components. */
  areSeparate(first: number, second: number): boolean {
    const a = this.rootOf(first);
    const b = this.rootOf(second);
    return a !== b && (this.isComplete(a) || this.isComplete(b));
  }

  /** Whether the search may be able to cross the edge that a corner faces. */
  mayReach(corner: number): boolean {
    const component = this.labels[edgeOf(this.mesh, corner)] - this.base;
    return component < 0 ? !this.isReachedComplete : !this.areSeparate(component, REACHED);
  }

  /** Floods up to `count` more triangles, depth first towards a point. Returns the component's new root. */
  flood(component: number, count: number, { x, y }: Point): number {
    const { mesh, labels, base, body, stacks, sizes } = this;
    const { pointAt } = mesh;
    const { xy } = mesh.points;
    let root = this.rootOf(component);
    for (; count > 0 && sizes[root] > 0; count--) {
      const entry = stacks[root][--sizes[root]];
      let exits = body.exitsFrom(entry);
      if (exits === 0) continue;
      const a = 2 * pointAt[next(entry)];
      const b = 2 * pointAt[prev(entry)];
      const isNextNearer = (xy[a] - x) ** 2 + (xy[a + 1] - y) ** 2 < (xy[b] - x) ** 2 + (xy[b + 1] - y) ** 2;
      // The edge opposite the nearer corner leads away from the point, so it is pushed first and visited last.
      for (let exit = turn(entry, !isNextNearer); exits !== 0; exit = turn(entry, isNextNearer)) {
        if ((exits & bitOf(exit)) === 0) continue;
        exits ^= bitOf(exit);
        const edge = edgeOf(mesh, exit);
        if (labels[edge] < base) {
          labels[edge] = base + root;
          this.push(root, across(mesh, exit));
        } else if (labels[edge] !== base + root) {
          root = this.merge(root, this.rootOf(labels[edge] - base));
          if (root === REACHED) return root;
        }
      }
    }
    return root;
  }

  /** An edge's component. An unlabelled edge joins the given component, or else starts a new one. */
  private ensureLabel(edge: number, component = -1): number {
    if (this.labels[edge] >= this.base) return this.rootOf(this.labels[edge] - this.base);
    if (component < 0) {
      component = this.count++;
      this.parents[component] = component;
      this.stacks[component] ??= [];
      this.sizes[component] = 0;
    }
    this.labels[edge] = this.base + component;
    return component;
  }

  private merge(a: number, b: number): number {
    const { stacks, sizes } = this;
    if (a === b) return a;
    const root = a === REACHED || (b !== REACHED && sizes[a] > sizes[b]) ? a : b;
    const other = a + b - root;
    this.parents[other] = root;
    if (root !== REACHED) for (let at = 0; at < sizes[other]; at++) this.push(root, stacks[other][at]);
    return root;
  }

  private push(root: number, entry: number): void {
    this.stacks[root][this.sizes[root]++] = entry;
  }

  private rootOf(component: number): number {
    const { parents } = this;
    for (; parents[component] !== component; component = parents[component]) {
      parents[component] = parents[parents[component]];
    }
    return component;
  }

  private isComplete(root: number): boolean {
    return root === REACHED ? this.isReachedComplete : this.sizes[root] === 0;
  }
}

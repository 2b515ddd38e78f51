/**
 * The connected components of the mesh's edges, for a point or a disc. They are found by flood fills that advance only
 * as far as they are asked to, and that merge where they meet (union-find).
 */
import type { Point } from '../geometry/index.js';
import { across, next, prev, slotOf, turn, type Mesh } from '../visibility/index.js';
import { bitOf } from './filter.js';

/** An edge has two corners that face it. This numbers it by the lower. */
export const edgeOf = (mesh: Mesh, corner: number): number => slotOf(Math.min(corner, across(mesh, corner)));

/** The component of the edges that a search marks itself. It is not flooded. */
export const REACHED = 0;

export class Components {
  /** Whether the search has marked every edge that it can reach. */
  isReachedComplete = false;
  /** By edge: `base` plus its component. Lower labels are from before the latest reset. */
  private labels = new Int32Array(0);
  private base = 0;
  private count = 1;
  /** By component: the one that it has merged with, or itself. */
  private readonly parents = [REACHED];
  /** By component: the corners that face the edges through which its flood has yet to enter their triangles. */
  private readonly pending: number[][] = [[]];
  /** By component: how many of those are in use. The arrays never shrink, so that a query makes no garbage. */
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

  /** The component of a place from which the body can get to a set of a triangle's edges. */
  at(triangle: number, exits: number): number {
    // No edge has a triangle's fourth number, so that stands for a triangle with no exit.
    let component = exits === 0 ? this.labelled(slotOf(triangle + 3)) : -1;
    for (let corner = triangle; corner < triangle + 3; corner++) {
      if ((exits & bitOf(corner)) === 0) continue;
      const edge = edgeOf(this.mesh, corner);
      const isNew = this.labels[edge] < this.base;
      const own = this.labelled(edge, component);
      if (isNew && own !== REACHED) {
        this.push(own, corner);
        this.push(own, across(this.mesh, corner));
      }
      component = component < 0 ? own : this.merge(component, own);
    }
    return component;
  }

  /** Whether it is known that no path leads from one to the other. */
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

  /** Floods up to `count` more triangles, depth first towards a point. Returns the component's number after that. */
  flood(component: number, count: number, { x, y }: Point): number {
    const { mesh, labels, base, body, pending, sizes } = this;
    const { pointAt } = mesh;
    const { xy } = mesh.points;
    let root = this.rootOf(component);
    for (; count > 0 && sizes[root] > 0; count--) {
      const entry = pending[root][--sizes[root]];
      let exits = body.exitsFrom(entry);
      if (exits === 0) continue;
      const a = 2 * pointAt[next(entry)];
      const b = 2 * pointAt[prev(entry)];
      const isNextNearer = (xy[a] - x) ** 2 + (xy[a + 1] - y) ** 2 < (xy[b] - x) ** 2 + (xy[b + 1] - y) ** 2;
      // The edge that the nearer corner faces leads further off, so it goes on the stack first.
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

  /** An edge's component. One that has none joins the given one, or else starts its own. */
  private labelled(edge: number, component = -1): number {
    if (this.labels[edge] >= this.base) return this.rootOf(this.labels[edge] - this.base);
    if (component < 0) {
      component = this.count++;
      this.parents[component] = component;
      this.pending[component] ??= [];
      this.sizes[component] = 0;
    }
    this.labels[edge] = this.base + component;
    return component;
  }

  private merge(a: number, b: number): number {
    const { pending, sizes } = this;
    if (a === b) return a;
    const root = a === REACHED || (b !== REACHED && sizes[a] > sizes[b]) ? a : b;
    const other = a + b - root;
    this.parents[other] = root;
    if (root !== REACHED) for (let at = 0; at < sizes[other]; at++) this.push(root, pending[other][at]);
    return root;
  }

  private push(root: number, entry: number): void {
    this.pending[root][this.sizes[root]++] = entry;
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

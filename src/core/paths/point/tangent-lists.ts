import { doubled, enlarged } from '../../arrays.js';
import type { World } from '../../visibility/index.js';
import type { Sweep } from './sweep.js';

/** A line to a reflex vertex, how it passes that, and its angle from the wall that it leaves. */
export interface Tangent {
  target: number;
  tangency: number;
  angle: number;
}

/** In place of a list's first edge. */
export const [EMPTY, NOT_LISTED] = [-1, -2];
/** The lists start afresh once they hold this many edges for each point of the mesh. */
const MAX_EDGES_PER_POINT = 128;
const [REVISION, START, END, FIRST_EDGE, STRIDE] = [0, 1, 2, 3, 4];

const listOf = (point: number, side: number): number => STRIDE * (2 * point + ((side + 1) >> 1));
export const targetOf = (edge: number): number => edge >> 2;
export const tangencyOf = (edge: number): number => (edge & 3) - 1;

/**
 * The edges of a reduced visibility graph: the lines that are tangent at both ends. A reflex vertex has a list of them
 * for each side that its walls can be on, in order of angle from the wall. A list is made by a sweep when it is first
 * needed, and lasts until an edit touches the box that the sweep covered.
 */
export class TangentLists {
  edges = new Int32Array(1024);
  /** Where the list that was last opened lies in `edges`. */
  start = 0;
  end = 0;
  private used = 0;
  private lists = new Int32Array(0);
  private bounds = new Float64Array(0);

  constructor(
    private readonly world: World,
    private readonly sweep: Sweep,
    private readonly sweepTangents: (point: number, side: number) => Tangent[],
  ) {}

  open(point: number, side: number): void {
    const at = listOf(point, side);
    if (this.lists[at + REVISION] !== this.world.revision + 1) this.update(at, point, side);
    this.start = this.lists[at + START];
    this.end = this.lists[at + END];
  }

  /** The edge that turns most. A path that cannot take it can take none, and most paths end so. */
  firstEdge(point: number, side: number): number {
    const at = listOf(point, side);
    return this.lists[at + REVISION] === this.world.revision + 1 ? this.lists[at + FIRST_EDGE] : NOT_LISTED;
  }

  /** The box that the sweep covered, for a list that has been opened. */
  boundsOf(point: number, side: number): Float64Array {
    return this.bounds.subarray(listOf(point, side), listOf(point, side) + 4);
  }

  private update(at: number, point: number, side: number): void {
    const { world } = this;
    if (at >= this.lists.length) {
      this.lists = enlarged(this.lists, 2 * STRIDE * world.mesh.cornerAt.length);
      this.bounds = enlarged(this.bounds, this.lists.length);
    }
    const revision = this.lists[at + REVISION] - 1;
    if (revision < 0 || world.wasEdited(this.boundsOf(point, side), revision)) {
      this.store(at, this.sweepTangents(point, side));
    }
    this.lists[at + REVISION] = world.revision + 1;
  }

  private store(at: number, tangents: Tangent[]): void {
    const { lists } = this;
    if (this.used > MAX_EDGES_PER_POINT * this.world.mesh.points.count) lists.fill((this.used = 0));
    while (this.used + tangents.length > this.edges.length) this.edges = doubled(this.edges);
    this.bounds.set(this.sweep.bounds, at);
    lists[at + START] = this.used;
    tangents.sort((a, b) => a.angle - b.angle);
    for (const { target, tangency } of tangents) this.edges[this.used++] = 4 * target + tangency + 1;
    lists[at + END] = this.used;
    lists[at + FIRST_EDGE] = tangents.length > 0 ? this.edges[lists[at + START]] : EMPTY;
  }
}

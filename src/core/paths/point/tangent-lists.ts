import FlatQueue from 'flatqueue';
import { enlarged } from '../../arrays.js';
import type { QueryFilter } from '../filter.js';
import type { Sweep } from './sweep.js';

/** Returned by `firstEdge` for a list that has no edges, and for one that is not built or is out of date. */
export const [EMPTY, NOT_LISTED] = [-1, -2];
/** The size of the ring buffer. Its pages take memory only once they are written. */
const [MAX_EDGES_PER_POINT, MAX_EDGES] = [256, 2 ** 25];
const [REVISION, START, END, FIRST_EDGE, LAP, STRIDE] = [0, 1, 2, 3, 4, 5];

const listOf = (point: number, side: number): number => STRIDE * (2 * point + ((side + 1) >> 1));
export const edgeTo = (target: number, tangency: number): number => 4 * target + tangency + 1;
export const targetOf = (edge: number): number => edge >> 2;
export const tangencyOf = (edge: number): number => (edge & 3) - 1;

/**
 * The edges of a reduced visibility graph: the lines that are tangent at both ends. A reflex vertex has a list of them
 * for each side that its walls can be on, in order of angle from the wall. A list is made by a sweep when it is first
 * needed, and lasts until an edit touches the box that the sweep covered. The lists share a ring buffer, in which a new
 * one overwrites only the oldest.
 */
export class TangentLists {
  edges = new Int32Array(0);
  /** Where the list that was last opened lies in `edges`. */
  start = 0;
  end = 0;
  /** The ring buffer's write position, and the number of times that it has wrapped round to 0. */
  private writeAt = 0;
  private lap = 0;
  private readonly byAngle = new FlatQueue<number>();
  private lists = new Int32Array(0);
  private bounds = new Float64Array(0);

  constructor(
    private readonly filter: QueryFilter,
    private readonly sweep: Sweep,
    /** Queues each edge by its angle from the wall. */
    private readonly sweepTangents: (point: number, side: number, byAngle: FlatQueue<number>) => void,
  ) {}

  open(point: number, side: number): void {
    const at = listOf(point, side);
    if (this.lists[at + REVISION] !== this.filter.edits.revision + 1) this.update(at, point, side);
    if (this.isOverwritten(at)) this.build(at, point, side);
    this.start = this.lists[at + START];
    this.end = this.lists[at + END];
  }

  /** The edge that turns furthest towards the wall. A path that cannot take it can take no edge, as is true of most. */
  firstEdge(point: number, side: number): number {
    const at = listOf(point, side);
    return this.lists[at + REVISION] === this.filter.edits.revision + 1 ? this.lists[at + FIRST_EDGE] : NOT_LISTED;
  }

  private isOverwritten(at: number): boolean {
    const age = this.lap - this.lists[at + LAP];
    return age > 1 || (age === 1 && this.lists[at + START] < this.writeAt);
  }

  private update(at: number, point: number, side: number): void {
    const { filter } = this;
    if (at >= this.lists.length) {
      this.lists = enlarged(this.lists, 2 * STRIDE * filter.mesh.cornerAt.length);
      this.bounds = enlarged(this.bounds, this.lists.length);
    }
    const revision = this.lists[at + REVISION] - 1;
    if (revision < 0 || filter.edits.wasEdited(this.bounds.subarray(at, at + 4), revision)) this.build(at, point, side);
    this.lists[at + REVISION] = filter.edits.revision + 1;
  }

  private build(at: number, point: number, side: number): void {
    const { lists, byAngle } = this;
    this.sweepTangents(point, side, byAngle);
    if (this.writeAt + byAngle.length > this.edges.length) this.makeRoom();
    this.bounds.set(this.sweep.bounds, at);
    lists[at + LAP] = this.lap;
    lists[at + START] = this.writeAt;
    lists[at + FIRST_EDGE] = byAngle.peek() ?? EMPTY;
    while (byAngle.length > 0) this.edges[this.writeAt++] = byAngle.pop()!;
    lists[at + END] = this.writeAt;
  }

  /** Grows the ring buffer if the mesh has doubled in size, and otherwise wraps round. */
  private makeRoom(): void {
    const capacity = Math.min(MAX_EDGES_PER_POINT * this.filter.mesh.points.count, MAX_EDGES);
    if (capacity >= 2 * this.edges.length) this.edges = enlarged(this.edges, capacity);
    else [this.writeAt, this.lap] = [0, this.lap + 1];
  }
}

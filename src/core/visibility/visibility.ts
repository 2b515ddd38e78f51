import { InputError, named } from '../errors.js';
import type { Walls } from '../maps/map.js';
import type { Algorithm, AlgorithmOptions } from './algorithms/algorithm.js';
import { exact } from './algorithms/exact.js';
import { ALGORITHMS, type AlgorithmName } from './algorithms/index.js';
import { CellFinder } from './cells.js';
import { Mesh } from './mesh/mesh.js';
import { LIGHT, TARGET } from './mesh/points.js';
import { RangeClipper } from './range.js';
import { hitTowardsTarget, reachesTarget, type Hit } from './sight-line.js';
import { Viewpoint, type View } from './viewpoint.js';

export interface PolygonOptions extends View, AlgorithmOptions {
  /** `exact` by default. The others are slower and approximate, and are here to be compared with it. */
  algorithm?: AlgorithmName;
}

export interface CellOptions extends View {
  /** Also list the solid cells that have a lit face, as a game shows them. */
  walls?: boolean;
}

/** Answers what a light reaches. Preparing a map takes near-linear time; a query then costs only what is visible. */
export class Visibility {
  private readonly mesh: Mesh;
  private readonly view: Viewpoint;
  private readonly clipper: RangeClipper;
  private readonly cellFinder: CellFinder;
  /** Holds the latest polygon. It grows as needed, as does the spare that clipping swaps it with. */
  private buffer = new Float64Array(1 << 12);
  private spare = new Float64Array(1 << 12);

  constructor(walls: Walls) {
    this.mesh = new Mesh(walls);
    this.view = new Viewpoint(this.mesh);
    this.clipper = new RangeClipper(this.view);
    this.cellFinder = new CellFinder(this.view, walls.cells);
  }

  /** What a light at (x, y) sees, as x0, y0, x1, y1… in order of angle. Empty off the map or inside a solid cell. */
  polygon(x: number, y: number, options?: PolygonOptions): Float64Array {
    this.mesh.points.place(LIGHT, x, y);
    const length = this.trace(options);
    return this.buffer.slice(0, length);
  }

  /** Like `polygon`, but allocates nothing. Returns the number of vertices, and throws if `out` cannot hold them. */
  polygonInto(out: Float64Array, x: number, y: number, options?: PolygonOptions): number {
    this.mesh.points.place(LIGHT, x, y);
    return this.traceInto(out, options);
  }

  /** Whether b is in a's polygon, edge included. The answer is the same with a and b swapped. */
  canSee(ax: number, ay: number, bx: number, by: number): boolean {
    if (Number.isNaN(Math.abs(bx) + Math.abs(by))) throw new InputError("a target's x and y must be numbers");
    this.mesh.points.place(LIGHT, ax, ay);
    return this.view.open() && this.sees(bx, by);
  }

  /** Where a ray at an angle in radians meets a wall. Undefined if that is past `range`, or (x, y) sees nothing. */
  castRay(x: number, y: number, angle: number, { range }: Pick<View, 'range'> = {}): Hit | undefined {
    this.mesh.points.place(LIGHT, x, y);
    if (!this.view.open({ range, direction: angle })) return undefined;
    this.view.aim(TARGET, angle);
    const hit = hitTowardsTarget(this.view);
    return hit.distance <= this.view.range ? hit : undefined;
  }

  /** The cells whose centres the light sees, as x0, y0, x1, y1…, row by row. */
  visibleCells(x: number, y: number, options?: CellOptions): Int32Array {
    this.mesh.points.place(LIGHT, x, y);
    if (!this.view.open(options)) return new Int32Array(0);
    const length = this.search(exact);
    // Sight lines need all of the windows around the light, not just those in the field of view.
    if (this.view.isCone) this.view.surround();
    return this.cellFinder.find(this.buffer, length, options?.walls ?? false, this.sees);
  }

  private readonly sees = (x: number, y: number): boolean => {
    this.mesh.points.place(TARGET, x, y);
    return this.mesh.contains(TARGET) && reachesTarget(this.view);
  };

  private traceInto(out: Float64Array, options: PolygonOptions | undefined): number {
    if (options === undefined) {
      const length = this.view.open() ? exact(this.view, out) : 0;
      if (length <= out.length) return length >> 1;
    }
    const length = this.trace(options);
    if (length > out.length) throw new InputError(`this polygon needs room for ${length} numbers, not ${out.length}`);
    for (let at = 0; at < length; at++) out[at] = this.buffer[at];
    return length >> 1;
  }

  /** Leaves the finished polygon in the buffer, and returns its length. */
  private trace(options: PolygonOptions | undefined): number {
    const name = options?.algorithm ?? 'exact';
    const algorithm = named('algorithm', ALGORITHMS, name);
    if (!this.view.open(options)) return 0;
    const length = this.search(algorithm, options);
    if (this.view.range === Infinity || name === 'pixels') return length;

    let clipped: number;
    while ((clipped = this.clipper.clip(this.buffer, length, this.spare)) > this.spare.length) {
      this.spare = new Float64Array(2 * clipped);
    }
    const uncut = this.buffer;
    this.buffer = this.spare;
    this.spare = uncut;
    return clipped;
  }

  private search(algorithm: Algorithm, options?: AlgorithmOptions): number {
    let length: number;
    while ((length = algorithm(this.view, this.buffer, options)) > this.buffer.length) {
      this.buffer = new Float64Array(2 * length);
    }
    return length;
  }
}

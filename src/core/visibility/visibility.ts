import { InputError, checkOptions, checkedSwitch, named, shown } from '../errors.js';
import type { Bounds, Point } from '../geometry/index.js';
import type { Door, Segments, WallGroup, WallType, Walls } from '../maps/index.js';
import type { Algorithm, AlgorithmOptions } from './algorithms/algorithm.js';
import { exact, exactWithSpikes } from './algorithms/exact.js';
import { ALGORITHMS, type AlgorithmName } from './algorithms/index.js';
import { CellFinder } from './cells.js';
import { GridScan } from './grid-scan.js';
import type { Mesh } from './mesh/mesh.js';
import { LIGHT, TARGET } from './mesh/points.js';
import { RangeClipper } from './range.js';
import { hitTowardsTarget, reachesTarget, type Hit } from './sight-line.js';
import type { SolidCells } from './solid-cells.js';
import { Viewpoint, type View } from './viewpoint.js';
import { World } from './world.js';

export interface PolygonOptions extends View, AlgorithmOptions {
  /**
   * `exact` by default. `pixels`, `rays`, `endpoints` and `interval-tree` are slower and approximate, and exist for
   * comparison. The polygon of `pixels` is the lit runs of each row, joined by bridges of zero area.
   */
  algorithm?: AlgorithmName;
}

export interface CellOptions extends View {
  /**
   * Also lists the solid cells that have a lit face, and the corner cells between them. A cell may be omitted if less
   * than 10⁻⁹ of its face is lit.
   */
  walls?: boolean;
}

const wrongOutput = (method: string, type: string) => new InputError(`${method} writes into ${type}; give that first`);
const isOtherFloatList = (out: unknown): boolean => out instanceof Float32Array || Array.isArray(out);
const wrongPoint = (x: unknown, y: unknown) => new InputError(`x and y must be numbers, not ${shown(x)}, ${shown(y)}`);

/** Unlike `set` with a `subarray`, this allocates nothing. */
function copy(from: Float64Array, to: Float64Array, length: number): void {
  for (let at = 0; at < length; at++) to[at] = from[at];
}

/**
 * Answers line-of-sight queries on its own copy of a map. Solid cells, segments, wall groups and closed doors all block
 * sight. Construction takes near-linear time. A query's cost then depends only on what is visible, and an edit's only
 * on what it touches.
 *
 * Points are exact, so the centre of cell 10,5 is 10.5, 5.5. Angles are in radians, from +x towards +y. A light object
 * can be passed as a query's options, even if it has fields of its own.
 *
 * After an edit, queries answer as on a freshly built map, although a polygon may start at another vertex. An edit that
 * throws changes nothing.
 *
 * Edge cases:
 * - Solid cells that touch at a corner let no light through.
 * - A wall seen edge-on casts no shadow.
 * - A sight line that grazes walls on one side is clear. One that grazes walls on both sides is blocked.
 * - A sight line along a cone's edge is blocked by a wall that grazes it from inside the cone.
 * - A light exactly on a wall or a corner shines to every side that is not solid.
 * - A light off the map or inside a solid cell sees nothing.
 */
export class Visibility {
  readonly width: number;
  readonly height: number;
  /** @internal Only for `visibility/` and `paths/`. */
  readonly world: World;
  private readonly mesh: Mesh;
  private readonly view: Viewpoint;
  private readonly clipper: RangeClipper;
  private readonly cellFinder: CellFinder;
  private readonly gridScan: GridScan;
  /** The latest polygon. Clipping writes to `spare` and then swaps the two. All three buffers grow as needed. */
  private buffer = new Float64Array(1 << 12);
  private spare = new Float64Array(1 << 12);
  private cellBuffer = new Int32Array(0);

  constructor(map: Walls) {
    this.world = new World(map);
    this.width = this.world.width;
    this.height = this.world.height;
    this.mesh = this.world.mesh;
    this.view = new Viewpoint(this.mesh);
    this.clipper = new RangeClipper(this.view);
    this.cellFinder = new CellFinder(this.view, this.world.cells);
    this.gridScan = new GridScan(this.world.cells);
  }

  /** The current state of the map's doors. Use `setDoor` to change one. */
  get doors(): readonly Readonly<Door>[] {
    return this.world.doors;
  }

  /** @internal Whether the map was built from cells rather than segments. Edits do not change this. */
  get isGrid(): boolean {
    return this.world.isGrid;
  }

  /** @internal */
  get cells(): SolidCells {
    return this.world.cells;
  }

  /** @internal The solid walls that the map was made with. */
  get segments(): Float64Array {
    return this.world.segments;
  }

  /** @internal The groups of walls, and the solid cells of a map that is too large for a grid. */
  get walls(): World['walls'] {
    return this.world.walls;
  }

  /** @internal Whether solid cells are the only obstacles. */
  get hasOnlyCells(): boolean {
    return this.world.hasOnlyCells;
  }

  /** @internal Increases with each edit. */
  get revision(): number {
    return this.world.edits.revision;
  }

  /** @internal Whether an edit since that revision may have touched the box. Caches use this for invalidation. */
  wasEdited(bounds: Bounds, sinceRevision: number): boolean {
    return this.world.edits.wasEdited(bounds, sinceRevision);
  }

  /** Whether the cell that holds the point is solid. */
  isSolid(x: number, y: number): boolean {
    this.place(TARGET, x, y);
    return this.world.cells.has(Math.floor(x), Math.floor(y));
  }

  /** Makes the cell at a column and row solid or empty. This works on maps of segments too. */
  setCell(x: number, y: number, solid: boolean): void {
    this.world.setCell(x, y, solid);
  }

  /** Opens or closes the door at `index` in `doors`, even a locked one. `locked` and `secret` change only if given. */
  setDoor(index: number, closed: boolean, options: Pick<Door, 'locked' | 'secret'> = {}): void {
    checkOptions('setDoor', options, ['locked', 'secret']);
    this.world.setDoor(index, closed, options);
  }

  /** Adds a group of walls, and returns a new id for `moveWalls` and `removeWalls`. Ids are never reused. */
  addWalls(segments: Segments, options: WallType = {}): number {
    // A group from a map's `walls` serves as options.
    if (!(options as WallGroup | null)?.segments) checkOptions('addWalls', options, ['kind', 'passable']);
    return this.world.addWalls(segments, options);
  }

  /** Replaces a group's segments with any number of new ones. The group keeps its type. */
  moveWalls(id: number, segments: Segments): void {
    this.world.moveWalls(id, segments);
  }

  /** Removes a group, by its id from `addWalls` or from the map's `walls`. */
  removeWalls(id: number): void {
    this.world.removeWalls(id);
  }

  /**
   * Returns the edited map as plain data, including each group's `id` and `nextWallId`. `new Visibility` and `parseMap`
   * accept it, also after a round trip through JSON.
   */
  toMap(): Walls {
    return this.world.toMap();
  }

  /**
   * Returns the area visible from (x, y), as x0, y0, x1, y1… in order of angle. It is empty off the map or inside a
   * solid cell. With a cone, (x, y) is one of its vertices.
   *
   * A `range` stops the search, so a short one is cheap on a huge map. Its arcs become chords of at most 1°, which lose
   * under 0.006% of the area.
   *
   * Only the output is rounded, and spikes narrower than that rounding are removed. A vertex may lie on a straight
   * edge, where another wall meets it from behind.
   */
  polygon(x: number, y: number, options?: PolygonOptions): Float64Array {
    this.place(LIGHT, x, y);
    const length = this.traceClipped(options);
    return this.buffer.slice(0, length);
  }

  /** Like `polygon`, but allocates nothing. Returns the number of vertices, and throws if `out` cannot hold them. */
  polygonInto(out: Float64Array, x: number, y: number, options?: PolygonOptions): number {
    if (!(out instanceof Float64Array) && !isOtherFloatList(out)) throw wrongOutput('polygonInto', 'a Float64Array');
    this.place(LIGHT, x, y);
    return this.traceInto(out, options);
  }

  /**
   * @internal Writes a light's polygon to the start of `latestPolygon`, and returns its length. The position is passed
   * in an object because V8 boxes fractional arguments.
   */
  trace(light: Point & View): number {
    this.place(LIGHT, light.x, light.y);
    return this.traceClipped(light);
  }

  /** @internal */
  get latestPolygon(): Float64Array {
    return this.buffer;
  }

  /** Whether b is inside a's polygon or on its edge. This is symmetric, except for cones and one-way walls. */
  canSee(ax: number, ay: number, bx: number, by: number, options?: View): boolean {
    this.place(LIGHT, ax, ay);
    this.place(TARGET, bx, by);
    return this.seesTarget(options);
  }

  private seesTarget(options: View | undefined): boolean {
    const { mesh, view } = this;
    const { xy } = mesh.points;
    if (options !== undefined) {
      view.limitTo(options);
      if (!view.coversTarget()) return false;
      // A cone that points into a solid is empty, so it does not contain its own apex.
      if (xy[2 * TARGET] === view.x && xy[2 * TARGET + 1] === view.y) return view.open(options);
    }
    return (
      view.openWindows(false) && mesh.contains(TARGET) && reachesTarget(view, options !== undefined && view.isCone)
    );
  }

  /**
   * Returns where a ray meets a wall, or undefined if that is beyond `range` or (x, y) sees nothing. The result also
   * identifies the obstacle: `cell` as `{ x, y }`, `door` as an index, `wall` as a group's id, and `segment` as an
   * index in that group, or else in the map's `segments`.
   */
  castRay(x: number, y: number, angle: number, options?: Pick<View, 'range'>): Hit | undefined {
    if (!Number.isFinite(angle)) throw new InputError(`a ray's angle must be a number of radians, not ${shown(angle)}`);
    const { view } = this;
    this.place(LIGHT, x, y);
    if (options !== undefined) view.limitTo(options);
    const range = options === undefined ? Infinity : view.range;
    if (range === 0 || !view.openWindows(false)) return undefined;
    view.aim(TARGET, angle);
    const hit = hitTowardsTarget(view, this.world);
    return hit.distance <= range ? hit : undefined;
  }

  /** Returns the cells whose centres are visible, as x0, y0, x1, y1…, row by row. A cone includes its own cell. */
  visibleCells(x: number, y: number, options?: CellOptions): Int32Array {
    this.place(LIGHT, x, y);
    let length: number;
    while ((length = this.findCells(this.cellBuffer, options)) > this.cellBuffer.length) {
      this.cellBuffer = new Int32Array(2 * length);
    }
    return this.cellBuffer.slice(0, length);
  }

  /** Like `visibleCells`, but allocates nothing. Returns the number of cells, and throws if `out` cannot hold them. */
  visibleCellsInto(out: Int32Array, x: number, y: number, options?: CellOptions): number {
    if (!(out instanceof Int32Array)) throw wrongOutput('visibleCellsInto', 'an Int32Array');
    this.place(LIGHT, x, y);
    const length = this.findCells(out, options);
    if (length > out.length) throw new InputError(`these cells need room for ${length} numbers, not ${out.length}`);
    return length >> 1;
  }

  /** Small enough for V8 to inline, so that a query does not box its coordinates. */
  private place(slot: number, x: number, y: number): void {
    if (typeof x !== 'number' || typeof y !== 'number' || x !== x || y !== y) throw wrongPoint(x, y);
    this.mesh.points.place(slot, x, y);
  }

  private findCells(out: Int32Array, options: CellOptions | undefined): number {
    const { view, world } = this;
    view.limitTo(options);
    const { x, y, range } = view;
    const withWalls = checkedSwitch('walls', options?.walls ?? false);
    if (world.hasOnlyCells && !view.isCone && range > 0 && this.mesh.contains(LIGHT) && !this.isSolid(x, y)) {
      const length = this.gridScan.find(out, x, y, range, withWalls);
      if (length >= 0) return length;
    }
    if (!view.open(options)) return 0;
    // The lit part of a wall can be a little further off than its centre.
    if (withWalls) view.range++;
    // A spike too thin to draw can still hold the centre of a cell.
    const length = this.search(exactWithSpikes);
    view.range = range;
    // Sight lines need all of the windows around the light, not just those in the field of view.
    if (view.isCone) view.surround();
    return this.cellFinder.find(out, this.buffer, length, withWalls);
  }

  private traceInto(out: Float64Array, options: PolygonOptions | undefined): number {
    const { view } = this;
    let length = Infinity;
    // Write directly to `out` if no clipping is expected. The previous query predicts whether it will be needed.
    if (
      options === undefined ||
      (!view.needsClipping && options?.algorithm === undefined && out instanceof Float64Array)
    ) {
      length = view.open(options) ? exact(view, out) : 0;
      if (length === 0 || (length <= out.length && !view.needsClipping)) return length >> 1;
    }
    if (length <= Math.min(out.length, this.buffer.length)) copy(out, this.buffer, length);
    else length = this.traceUnclipped(options);
    if (length > 0 && view.needsClipping) {
      const clipped = this.clipper.clip(this.buffer, length, out);
      if (clipped <= out.length) return clipped >> 1;
      length = this.clip(length);
    }
    if (length > out.length) throw new InputError(`this polygon needs room for ${length} numbers, not ${out.length}`);
    copy(this.buffer, out, length);
    return length >> 1;
  }

  private traceClipped(options: PolygonOptions | undefined): number {
    const unclipped = this.traceUnclipped(options);
    return unclipped > 0 && this.view.needsClipping ? this.clip(unclipped) : unclipped;
  }

  /** Writes the unclipped polygon to the buffer, and returns its length. */
  private traceUnclipped(options: PolygonOptions | undefined): number {
    const name = options?.algorithm ?? 'exact';
    const algorithm = name === 'exact' ? exact : named('algorithm', ALGORITHMS, name);
    if (!this.view.open(options)) return 0;
    this.view.needsClipping = this.view.range < Infinity && name !== 'pixels';
    return this.search(algorithm, options);
  }

  /** Clips the buffer's polygon to the range, and returns its new length. */
  private clip(length: number): number {
    let clipped: number;
    while ((clipped = this.clipper.clip(this.buffer, length, this.spare)) > this.spare.length) {
      this.spare = new Float64Array(2 * clipped);
    }
    const unclipped = this.buffer;
    this.buffer = this.spare;
    this.spare = unclipped;
    return clipped;
  }

  /** Runs an algorithm, and repeats it with a larger buffer if the polygon did not fit. */
  private search(algorithm: Algorithm, options?: AlgorithmOptions): number {
    let length: number;
    while ((length = algorithm(this.view, this.buffer, options)) > this.buffer.length) {
      this.buffer = new Float64Array(2 * length);
    }
    return length;
  }
}

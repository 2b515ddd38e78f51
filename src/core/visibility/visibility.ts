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
  /** `exact` by default. The others are slower and approximate, and are here to be compared with it. */
  algorithm?: AlgorithmName;
}

export interface CellOptions extends View {
  /** Also list the solid cells that have a lit face, as a game shows them. */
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
 * Answers what a light reaches, on its own copy of a map. Preparing the map takes near-linear time; a query then costs
 * only what is visible, and an edit only what it touches.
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
  /** Holds the latest polygon. It grows as needed, as do the spare that clipping swaps it with, and the cells. */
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

  /** The map's doors as they are now. */
  get doors(): readonly Readonly<Door>[] {
    return this.world.doors;
  }

  /** @internal Whether it was made from a grid of cells, and not from segments. No edit changes that. */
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

  /** @internal Whether whole solid cells are all that blocks. */
  get hasOnlyCells(): boolean {
    return this.world.hasOnlyCells;
  }

  /** @internal Goes up with each edit. */
  get revision(): number {
    return this.world.edits.revision;
  }

  /** @internal The test by which every cache finds out that it is stale: whether an edit may have touched a box. */
  wasEdited(bounds: Bounds, sinceRevision: number): boolean {
    return this.world.edits.wasEdited(bounds, sinceRevision);
  }

  /** Whether the cell that holds the point is solid. */
  isSolid(x: number, y: number): boolean {
    this.place(TARGET, x, y);
    return this.world.cells.has(Math.floor(x), Math.floor(y));
  }

  setCell(x: number, y: number, solid: boolean): void {
    this.world.setCell(x, y, solid);
  }

  /** `index` counts in the map's `doors`. `locked` and `secret` stay as they are, unless they are given. */
  setDoor(index: number, closed: boolean, options: Pick<Door, 'locked' | 'secret'> = {}): void {
    checkOptions('setDoor', options, ['locked', 'secret']);
    this.world.setDoor(index, closed, options);
  }

  /** Returns the id with which to move or remove them. */
  addWalls(segments: Segments, options: WallType = {}): number {
    // A group from a map's `walls` serves as options.
    if (!(options as WallGroup | null)?.segments) checkOptions('addWalls', options, ['kind', 'passable']);
    return this.world.addWalls(segments, options);
  }

  /** Replaces the walls of an id with any number of others, of the same type. */
  moveWalls(id: number, segments: Segments): void {
    this.world.moveWalls(id, segments);
  }

  removeWalls(id: number): void {
    this.world.removeWalls(id);
  }

  /** A copy of the map as it is now, as plain data. */
  toMap(): Walls {
    return this.world.toMap();
  }

  /** What a light at (x, y) sees, as x0, y0, x1, y1… in order of angle. Empty off the map or inside a solid cell. */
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
   * @internal Leaves a light's polygon at the start of `latestPolygon`, and returns its length. The place is among the
   * options, since V8 allocates each fraction that is passed.
   */
  trace(light: Point & View): number {
    this.place(LIGHT, light.x, light.y);
    return this.traceClipped(light);
  }

  /** @internal */
  get latestPolygon(): Float64Array {
    return this.buffer;
  }

  /** Whether b is in a's polygon, edge included. But for one-way walls and cones, it is the same with a and b swapped. */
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
      // A cone that points into a solid does not hold even its apex.
      if (xy[2 * TARGET] === view.x && xy[2 * TARGET + 1] === view.y) return view.open(options);
    }
    return (
      view.openWindows(false) && mesh.contains(TARGET) && reachesTarget(view, options !== undefined && view.isCone)
    );
  }

  /** Where a ray at an angle in radians meets a wall. Undefined if that is past `range`, or (x, y) sees nothing. */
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

  /** The cells whose centres the light sees, as x0, y0, x1, y1…, row by row. */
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
    // A polygon that needs no clipping can go straight to `out`. The last one is the best guess of whether it will.
    if (
      options === undefined ||
      (!view.needsClipping && options?.algorithm === undefined && out instanceof Float64Array)
    ) {
      length = view.open(options) ? exact(view, out) : 0;
      if (length === 0 || (length <= out.length && !view.needsClipping)) return length >> 1;
    }
    if (length <= Math.min(out.length, this.buffer.length)) copy(out, this.buffer, length);
    else length = this.traceUncut(options);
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
    const uncut = this.traceUncut(options);
    return uncut > 0 && this.view.needsClipping ? this.clip(uncut) : uncut;
  }

  /** Leaves the polygon in the buffer, not yet cut to its range, and returns its length. */
  private traceUncut(options: PolygonOptions | undefined): number {
    const name = options?.algorithm ?? 'exact';
    const algorithm = name === 'exact' ? exact : named('algorithm', ALGORITHMS, name);
    if (!this.view.open(options)) return 0;
    this.view.needsClipping = this.view.range < Infinity && name !== 'pixels';
    return this.search(algorithm, options);
  }

  /** Cuts the buffer's polygon to its range, and returns its length. */
  private clip(length: number): number {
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

import { polygonArea, type Point } from '../geometry/index.js';
import { TRIANGLE, across, next, prev, type Mesh, type Visibility } from '../visibility/index.js';
import type { DiscQuery } from './body/disc.js';
import { Anchor, TriangleWidth } from './body/width.js';
import { Components } from './components.js';
import { bitOf } from './filter.js';
import { navigatorOn } from './navigator.js';
import { crackOn } from './pace.js';

/**
 * In crack widths (see `crackOn`). A lamp this close to a wall may belong to either side, since map makers often place
 * lamps inside the painted wall.
 */
const WALL_REACH = 2.5;
/** An enclosed region with a smaller area counts as a pillar. */
const MIN_ROOM_AREA = 4;
/** Offsets that move a point off a wall to each side. They are at angles that walls seldom have. */
// prettier-ignore
const SIDEWAYS = [[3, 7], [-7, 3], [-3, -7], [7, -3]];
const ORIGIN = { x: 0, y: 0 };

/** A connected component for a disc as wide as a crack, which is what a `Route` is planned for. */
interface FloorRegion {
  area: number;
  touchesEdge: boolean;
}

/**
 * Decides what is floor on a map of segments, which does not say which side of a wall is rock. Floor is every region
 * that can be reached from the given places or the doors, or else the largest region. Valid until the next edit.
 */
export class ReachableFloor {
  private readonly mesh: Mesh;
  private readonly disc: DiscQuery;
  private readonly crack: number;
  private readonly width: TriangleWidth;
  private readonly components: Components;
  private readonly anchor = new Anchor();
  /** By component. */
  private readonly regions = new Map<number, FloorRegion>();
  /** Keyed by each open triangle's first corner. A triangle that a crack divides gets the region of either part. */
  private readonly triangles = new Map<number, FloorRegion>();
  private readonly floor = new Set<FloorRegion>();

  constructor(visibility: Visibility, places: readonly Point[]) {
    const { mesh, doors } = visibility.world;
    const { floor } = this;
    this.mesh = mesh;
    this.disc = navigatorOn(visibility.world).disc;
    this.crack = crackOn(visibility);
    this.width = new TriangleWidth(this.disc.clearance);
    this.width.setRadius(this.crack / 2);
    this.components = new Components(mesh, this.width);
    this.components.reset();
    for (let corner = 0; corner < mesh.tableLength; corner += TRIANGLE) {
      if (mesh.isOpen(corner)) this.addTriangle(corner);
    }

    // Only a door's middle counts, since its ends often reach into the rock.
    for (const { from, to } of doors) {
      const [x, y, dx, dy] = [(from.x + to.x) / 2, (from.y + to.y) / 2, (to.y - from.y) / 1e4, (from.x - to.x) / 1e4];
      for (const region of [...this.regionsAt(x + dx, y + dy), ...this.regionsAt(x - dx, y - dy)]) floor.add(region);
    }
    const sidesOfPlaces = places.map((place) => this.regionsNear(place));
    for (const sides of sidesOfPlaces) if (sides.length === 1) floor.add(sides[0]);
    for (const sides of sidesOfPlaces) {
      if (sides.length === 0 || sides.some((side) => floor.has(side))) continue;
      floor.add(sides.find(({ touchesEdge, area }) => !touchesEdge && area >= MIN_ROOM_AREA) ?? largestOf(sides));
    }
    if (floor.size === 0 && this.regions.size > 0) floor.add(largestOf([...this.regions.values()]));
  }

  /** Whether a point is on the floor. A point on a wall needs floor on both sides. */
  has(x: number, y: number): boolean {
    const regions = this.regionsAt(x, y);
    return regions.length > 0 && regions.every((region) => this.floor.has(region));
  }

  /** The point itself if it is on floor, and otherwise a place nearby that is clear of the walls. */
  nearest(point: Point): Point | undefined {
    if (this.has(point.x, point.y)) return point;
    let [nearest, minCost] = [undefined as Point | undefined, Infinity];
    for (const [corner, region] of this.triangles) {
      if (!this.floor.has(region)) continue;
      const vertices = this.verticesOf(corner);
      const [x, y] = [(vertices[0] + vertices[2] + vertices[4]) / 3, (vertices[1] + vertices[3] + vertices[5]) / 3];
      // Penalise small triangles, since a sliver's centroid is right next to a wall.
      const cost = Math.hypot(x - point.x, y - point.y) + 1 / polygonArea(vertices);
      if (cost < minCost && this.has(x, y)) [nearest, minCost] = [{ x, y }, cost];
    }
    return nearest;
  }

  private verticesOf(corner: number): number[] {
    const { pointAt, points } = this.mesh;
    const { xy } = points;
    const [a, b, c] = [2 * pointAt[corner], 2 * pointAt[next(corner)], 2 * pointAt[prev(corner)]];
    return [xy[a], xy[a + 1], xy[b], xy[b + 1], xy[c], xy[c + 1]];
  }

  /** Adds a triangle to its region. */
  private addTriangle(first: number): void {
    const { mesh, width } = this;
    const { filter } = this.disc.clearance;
    const corners = [first, first + 1, first + 2];
    const exit = corners.find((corner) => !filter.stopsBodies(corner) && !width.isGap(corner));
    const region = this.regionOf(first, exit === undefined ? 0 : bitOf(exit));
    region.area += polygonArea(this.verticesOf(first));
    region.touchesEdge ||= corners.some((corner) => !mesh.isOpen(across(mesh, corner)));
    this.triangles.set(first, region);
  }

  private regionOf(triangle: number, exits: number): FloorRegion {
    const { components, regions } = this;
    const component = components.flood(components.at(triangle, exits), Infinity, ORIGIN);
    if (!regions.has(component)) regions.set(component, { area: 0, touchesEdge: false });
    return regions.get(component)!;
  }

  /** The region at a point, or those on each side for a point on a wall. A region may be listed more than once. */
  private regionsAt(x: number, y: number): FloorRegion[] {
    const { clearance } = this.disc;
    const { minRadius } = clearance;
    const point = { x, y };
    if (clearance.fits(this.crack / 2, point)) return [this.regionAround(point)];
    const sides = clearance.fits(minRadius, point)
      ? [point]
      : SIDEWAYS.map(([dx, dy]) => ({ x: x + dx * minRadius, y: y + dy * minRadius }));
    return sides.flatMap((side) => {
      const free = clearance.locate(side) >= 0 && this.disc.escape(this.crack / 2, side);
      return free ? [this.regionAround(free)] : [];
    });
  }

  /** The region of a point at which the disc fits. */
  private regionAround(point: Point): FloorRegion {
    this.width.place(this.anchor, point);
    return this.regionOf(this.anchor.triangle, this.anchor.exits);
  }

  private regionsNear({ x, y }: Point): FloorRegion[] {
    const reach = WALL_REACH * this.crack;
    const around = [-reach, reach].flatMap((off) => [...this.regionsAt(x + off, y), ...this.regionsAt(x, y + off)]);
    return [...new Set([...this.regionsAt(x, y), ...around])];
  }
}

const largestOf = (regions: FloorRegion[]): FloorRegion =>
  regions.reduce((best, other) => (other.area > best.area ? other : best));

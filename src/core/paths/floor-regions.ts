import { polygonArea, squaredDistanceToSegment, type Point } from '../geometry/index.js';
import {
  LIGHT,
  TRIANGLE,
  Viewpoint,
  across,
  next,
  prev,
  triangleOf,
  type Visibility,
  type World,
} from '../visibility/index.js';

/** A lamp this near to a wall may hang on either side of it: map makers put it within the painted wall. */
const WALL_REACH = 0.25;
/** Walls that are drawn by hand miss each other, or the map's edge, by up to this. Nobody gets through. */
const CRACK = 0.1;
/** Anything smaller that is walled in is a pillar. */
const LEAST_ROOM = 4;

/** Triangles that a body can go between. */
interface Region {
  area: number;
  touchesEdge: boolean;
}

/**
 * The floor of a map of segments, where nothing says which side of a wall is rock. It is what can be reached from some
 * places and from the doors, or else the largest region. It holds until the next edit.
 */
export class ReachableFloor {
  private readonly world: World;
  private readonly view: Viewpoint;
  /** A square, or less on a map that is too small to be measured in squares. */
  private readonly unit: number;
  /** By triangle. */
  private readonly regions: (Region | undefined)[];
  private readonly floor = new Set<Region>();

  constructor({ world }: Visibility, places: readonly Point[]) {
    this.world = world;
    const { mesh, doors } = world;
    const { floor } = this;
    this.unit = Math.min(1, world.width / 5, world.height / 5);
    this.view = new Viewpoint(mesh);
    this.regions = new Array<Region | undefined>(triangleOf(mesh.tableLength) + 1);
    // A pinched triangle goes to the region that meets it first, so it starts none until the rest are done.
    const triangles = [...this.triangles()];
    const seeds = [...triangles.filter((corner) => !this.isDeadEnd(corner)), ...triangles];
    const all = seeds.flatMap((corner) => (this.regions[triangleOf(corner)] ? [] : this.flood(corner)));

    // Only a door's middle counts, since its ends often reach into the rock.
    for (const { from, to } of doors) {
      const [x, y, dx, dy] = [(from.x + to.x) / 2, (from.y + to.y) / 2, (to.y - from.y) / 1e4, (from.x - to.x) / 1e4];
      for (const region of [...this.regionsAt(x + dx, y + dy), ...this.regionsAt(x - dx, y - dy)]) floor.add(region);
    }
    const sidesOfPlaces = places.map((place) => this.regionsNear(place));
    for (const sides of sidesOfPlaces) if (sides.length === 1) floor.add(sides[0]);
    for (const sides of sidesOfPlaces) {
      if (sides.length === 0 || sides.some((side) => floor.has(side))) continue;
      floor.add(sides.find(({ touchesEdge, area }) => !touchesEdge && area >= LEAST_ROOM) ?? largestOf(sides));
    }
    if (floor.size === 0 && all.length > 0) floor.add(largestOf(all));
  }

  /** A point on a wall has to have floor on both sides. */
  has(x: number, y: number): boolean {
    const regions = this.regionsAt(x, y);
    return regions.length > 0 && regions.every((region) => this.floor.has(region));
  }

  /** The point itself if it is on floor, and otherwise a place nearby that is clear of the walls. */
  nearest(point: Point): Point | undefined {
    if (this.has(point.x, point.y)) return point;
    let [nearest, least] = [undefined as Point | undefined, Infinity];
    for (const corner of this.triangles()) {
      if (!this.floor.has(this.regions[triangleOf(corner)]!)) continue;
      const ends = this.endsOf(corner);
      const [x, y] = [(ends[0] + ends[2] + ends[4]) / 3, (ends[1] + ends[3] + ends[5]) / 3];
      // The middle of a sliver is up against a wall.
      const cost = Math.hypot(x - point.x, y - point.y) + 1 / polygonArea(ends);
      if (cost < least) [nearest, least] = [{ x, y }, cost];
    }
    return nearest;
  }

  /** A corner of each open triangle. */
  private *triangles(): Generator<number> {
    const { mesh } = this.world;
    for (let corner = 0; corner < mesh.tableLength; corner += TRIANGLE) if (mesh.isOpen(corner)) yield corner;
  }

  private endsOf(corner: number): number[] {
    const { pointAt, points } = this.world.mesh;
    const { xy } = points;
    const [a, b, c] = [2 * pointAt[corner], 2 * pointAt[next(corner)], 2 * pointAt[prev(corner)]];
    return [xy[a], xy[a + 1], xy[b], xy[b + 1], xy[c], xy[c + 1]];
  }

  private flood(seed: number): Region {
    const { mesh } = this.world;
    const region = (this.regions[triangleOf(seed)] = { area: 0, touchesEdge: false as boolean });
    const reached = [seed];
    for (const entry of reached) {
      region.area += polygonArea(this.endsOf(entry));
      if (this.isDeadEnd(entry)) continue;
      for (const corner of [entry, next(entry), prev(entry)]) {
        const far = across(mesh, corner);
        if (!mesh.isOpen(far)) region.touchesEdge = true;
        else if (!this.regions[triangleOf(far)] && !mesh.stopsBodies(corner) && !this.facesCrack(corner)) {
          this.regions[triangleOf(far)] = region;
          reached.push(far);
        }
      }
    }
    return region;
  }

  private facesCrack(corner: number): boolean {
    const [, , ax, ay, bx, by] = this.endsOf(corner);
    return Math.hypot(bx - ax, by - ay) < CRACK * this.unit;
  }

  private isDeadEnd(corner: number): boolean {
    return this.isPinched(corner) || this.isPinched(next(corner)) || this.isPinched(prev(corner));
  }

  /** Whether the corner all but touches the middle of a wall that it faces, so that no way leads between them. */
  private isPinched(corner: number): boolean {
    if (!this.world.mesh.stopsBodies(corner)) return false;
    const [x, y, ax, ay, bx, by] = this.endsOf(corner);
    const isAbreast =
      (x - ax) * (bx - ax) + (y - ay) * (by - ay) > 0 && (x - bx) * (ax - bx) + (y - by) * (ay - by) > 0;
    return isAbreast && squaredDistanceToSegment(ax - x, ay - y, bx - x, by - y) < (CRACK * this.unit) ** 2;
  }

  /** Several, for a point on a wall. A region may be listed more than once. */
  private regionsAt(x: number, y: number): Region[] {
    const { view } = this;
    const found: Region[] = [];
    view.mesh.points.place(LIGHT, x, y);
    if (!view.openWindows(false)) return found;
    for (let at = 0; at < view.windowsLength; at += 3) {
      const region = this.regions[triangleOf(view.windows[at])];
      if (region) found.push(region);
    }
    return found;
  }

  private regionsNear({ x, y }: Point): Region[] {
    const reach = WALL_REACH * this.unit;
    const around = [-reach, reach].flatMap((off) => [...this.regionsAt(x + off, y), ...this.regionsAt(x, y + off)]);
    return [...new Set([...this.regionsAt(x, y), ...around])];
  }
}

const largestOf = (regions: Region[]): Region =>
  regions.reduce((best, other) => (other.area > best.area ? other : best));

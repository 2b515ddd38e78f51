import { hitShare, mix, type Point } from '../math.js';
import { across, next, prev, sideOf } from './mesh/corners.js';
import { LIGHT, TARGET } from './mesh/points.js';
import { OPAQUE } from './mesh/wall-table.js';
import type { Viewpoint } from './viewpoint.js';
import type { WallOwner, World } from './world.js';

const REACHED = -1;
const INTO_SOLID = -2;

/**
 * Follows the line from LIGHT to TARGET through the mesh, and returns the corner that faces the wall in the way.
 * The line leans a hair to the left (1) or the right (-1), which settles every vertex that lies exactly on it.
 */
function follow(view: Viewpoint, lean: number): number {
  const { mesh } = view;
  let corner = view.windows[view.windowTowards(TARGET, lean)];
  if (!mesh.isOpen(corner)) return INTO_SOLID;
  for (let met = 0; sideOf(mesh, corner, TARGET) < 0;) {
    let far = mesh.opposite[corner];
    if (far < 0) {
      if ((met += mesh.opacityAt(corner)) >= OPAQUE) return corner;
      far = ~far;
    }
    const passesLeft = (mesh.points.orient(LIGHT, mesh.pointAt[far], TARGET) || lean) > 0;
    corner = passesLeft ? prev(far) : next(far);
  }
  return REACHED;
}

/** The line is clear if it can lean to either side, so walls may graze it on one side but not on both. */
export function reachesTarget(view: Viewpoint): boolean {
  const { xy } = view.mesh.points;
  if (xy[2 * TARGET] === view.x && xy[2 * TARGET + 1] === view.y) return true;
  return follow(view, 1) === REACHED || follow(view, -1) === REACHED;
}

/** Where a ray ends, and on what. */
export interface Hit extends WallOwner, Point {
  distance: number;
  /** The column and the row of a solid cell. */
  cell?: Point;
}

/** Where the line towards TARGET, which lies beyond the map, is stopped whichever way it leans. */
export function hitTowardsTarget(view: Viewpoint, world: World): Hit {
  const [leftWall, rightWall] = [follow(view, 1), follow(view, -1)];
  const left = hitOn(view, leftWall);
  const right = rightWall === leftWall ? left : hitOn(view, rightWall);
  const [hit, corner] = left.distance >= right.distance ? [left, leftWall] : [right, rightWall];
  const { mesh } = view;
  const cell = corner === INTO_SOLID || !mesh.isOpen(across(mesh, corner)) ? solidCellAt(hit, view, world) : undefined;
  if (cell) return Object.assign(hit, { cell });
  if (corner === INTO_SOLID) return hit;
  const wall = mesh.walls.wallsIn(mesh.stackAt(corner)).find((wall) => mesh.walls.opacityOf(wall) > 0);
  return wall === undefined ? hit : Object.assign(hit, world.ownerOf(wall));
}

function hitOn(view: Viewpoint, corner: number): Hit {
  if (corner === INTO_SOLID) return { x: view.x, y: view.y, distance: 0 };
  const { pointAt, points } = view.mesh;
  const { xy } = points;
  const a = 2 * pointAt[next(corner)];
  const b = 2 * pointAt[prev(corner)];
  const rayX = xy[2 * TARGET] - view.x;
  const rayY = xy[2 * TARGET + 1] - view.y;
  const share = hitShare(rayX, rayY, xy[a] - view.x, xy[a + 1] - view.y, xy[b] - xy[a], xy[b + 1] - xy[a + 1]);
  const x = mix(xy[a], xy[b], share);
  const y = mix(xy[a + 1], xy[b + 1], share);
  return { x, y, distance: Math.sqrt((x - view.x) ** 2 + (y - view.y) ** 2) };
}

/** Of the cells that meet at a hit, the solid one that the ray points into, or else one that it touches. */
function solidCellAt({ x, y }: Point, view: Viewpoint, { cells }: World): Point | undefined {
  const { xy } = view.mesh.points;
  const hair = 2 ** -40 * (1 + x + y);
  const aheadX = xy[2 * TARGET] < view.x ? -hair : hair;
  const aheadY = xy[2 * TARGET + 1] < view.y ? -hair : hair;
  for (let quarter = 0; quarter < 4; quarter++) {
    const column = Math.floor(quarter & 1 ? x - aheadX : x + aheadX);
    const row = Math.floor(quarter & 2 ? y - aheadY : y + aheadY);
    if (cells.has(column, row)) return { x: column, y: row };
  }
  return undefined;
}

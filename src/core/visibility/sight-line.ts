import { hitShare, mix } from '../math.js';
import { next, prev, sideOf } from './mesh/corners.js';
import { LIGHT, TARGET } from './mesh/points.js';
import type { Viewpoint } from './viewpoint.js';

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
  while (sideOf(mesh, corner, TARGET) < 0) {
    const far = mesh.opposite[corner];
    if (far < 0) return corner;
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

/** Where a ray ends. */
export interface Hit {
  x: number;
  y: number;
  distance: number;
}

/** Where the line towards TARGET, which lies beyond the map, is stopped whichever way it leans. */
export function hitTowardsTarget(view: Viewpoint): Hit {
  const left = hitOn(view, follow(view, 1));
  const right = hitOn(view, follow(view, -1));
  return left.distance >= right.distance ? left : right;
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
  return { x, y, distance: Math.hypot(x - view.x, y - view.y) };
}

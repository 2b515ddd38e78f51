/** Line of sight by a straight walk through the mesh (Devillers, Pion and Teillaud, "Walking in a Triangulation"). */
import { hitParameter, type Point } from '../geometry/index.js';
import { mix } from '../math.js';
import { POINT_SLOT, next, prev, sideOf, turn } from './mesh/corners.js';
import { LIGHT, TARGET, type Points } from './mesh/points.js';
import { OPAQUE } from './mesh/wall-table.js';
import type { Viewpoint } from './viewpoint.js';
import type { Obstacle, World } from './world.js';

const REACHED = -1;
const INTO_SOLID = -2;

/** Whether the latest line passed exactly through a vertex, so that the opposite lean could give another result. */
let hitVertex = false;

/**
 * Follows the line from LIGHT to TARGET through the mesh, and returns the corner that faces the wall in the way.
 * The line leans infinitesimally left (1) or right (-1): a symbolic perturbation, for the vertices exactly on it.
 */
function follow(view: Viewpoint, lean: number): number {
  const { mesh, windows, windowsLength, x, y } = view;
  const { opposite: table, points } = mesh;
  const { xy } = points;
  const dx = xy[2 * TARGET] - x;
  const dy = xy[2 * TARGET + 1] - y;
  const epsilon = 4 * mesh.epsilon;
  // Skip testing TARGET against edges until some vertex projects at least this far along the line.
  const nearlyThere = dx * dx + dy * dy - epsilon;
  hitVertex = false;

  let window = 0;
  for (let wasRight = false; ; window = (window + 3) | 0) {
    const point = windows[window === windowsLength ? 1 : (window + 1) | 0];
    const side = (xy[point << 1] - x) * dy - (xy[(point << 1) | 1] - y) * dx;
    const isRight = Math.abs(side) > epsilon && !view.touchesSolid ? side > 0 : passesLeftOf(points, point, lean);
    if (wasRight && !isRight) break;
    wasRight = isRight;
  }
  let corner = windows[window - 3];
  if (!view.isOpen(corner)) return INTO_SOLID;
  const right = windows[window - 2] << 1;
  const left = windows[window - 1] << 1;
  let isNear =
    Math.max((xy[right] - x) * dx + (xy[right | 1] - y) * dy, (xy[left] - x) * dx + (xy[left | 1] - y) * dy) >=
    nearlyThere;

  for (let met = 0; !isNear || sideOf(mesh, corner, TARGET) < 0;) {
    let far = table[corner];
    if (far < 0) {
      if (view.filter ? view.filter.stopsBodies(corner) : (met += mesh.opacityAt(corner)) >= OPAQUE) return corner;
      far = ~far;
    }
    const apex = table[(far + POINT_SLOT) | 0];
    const apexX = xy[apex << 1] - x;
    const apexY = xy[(apex << 1) | 1] - y;
    const side = apexX * dy - apexY * dx;
    if (apexX * dx + apexY * dy >= nearlyThere) isNear = true;
    const passesLeft = Math.abs(side) > epsilon ? side > 0 : passesLeftOf(points, apex, lean);
    corner = turn(far, passesLeft);
  }
  return REACHED;
}

function passesLeftOf(points: Points, point: number, lean: number): boolean {
  const side = points.orient(LIGHT, point, TARGET);
  if (side === 0) hitVertex = true;
  return (side || lean) > 0;
}

/**
 * The line is clear if it can lean to either side, so walls may graze it on one side but not on both. With `inCone`,
 * a line along the cone's edge may only lean inwards.
 */
export function reachesTarget(view: Viewpoint, inCone: boolean): boolean {
  const { xy } = view.mesh.points;
  if (xy[2 * TARGET] === view.x && xy[2 * TARGET + 1] === view.y) return true;
  if (follow(view, 1) === REACHED && !(inCone && hitVertex && view.isTargetOnEdge(1))) return true;
  return hitVertex && follow(view, -1) === REACHED && !(inCone && view.isTargetOnEdge(-1));
}

/** Where a ray ends, and on what. */
export interface Hit extends Obstacle, Point {
  distance: number;
}

const heading = { x: 0.5, y: 0.5 };

/** The hit of the ray towards TARGET, which lies outside the map. If the two leans differ, the further hit wins. */
export function hitTowardsTarget(view: Viewpoint, world: World): Hit {
  let corner = follow(view, 1);
  if (hitVertex) {
    const other = follow(view, -1);
    if (hitOn(view, other).distance > hitOn(view, corner).distance) corner = other;
  }
  const hit = hitOn(view, corner);
  const { xy } = view.mesh.points;
  heading.x = xy[2 * TARGET] - view.x;
  heading.y = xy[2 * TARGET + 1] - view.y;
  const obstacle = world.obstacleAt(corner, hit, heading, false);
  return obstacle.cell
    ? { x: hit.x, y: hit.y, distance: hit.distance, cell: obstacle.cell }
    : Object.assign(hit, obstacle);
}

function hitOn(view: Viewpoint, corner: number): Hit {
  if (corner === INTO_SOLID) return { x: view.x, y: view.y, distance: 0 };
  const { pointAt, points } = view.mesh;
  const { xy } = points;
  const a = 2 * pointAt[next(corner)];
  const b = 2 * pointAt[prev(corner)];
  const rayX = xy[2 * TARGET] - view.x;
  const rayY = xy[2 * TARGET + 1] - view.y;
  const t = hitParameter(rayX, rayY, xy[a] - view.x, xy[a + 1] - view.y, xy[b] - xy[a], xy[b + 1] - xy[a + 1]);
  const x = mix(xy[a], xy[b], t);
  const y = mix(xy[a + 1], xy[b + 1], t);
  return { x, y, distance: Math.sqrt((x - view.x) ** 2 + (y - view.y) ** 2) };
}

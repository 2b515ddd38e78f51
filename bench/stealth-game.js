// One frame of a small stealth game, on the public API alone, so that it runs in Node and in a browser.

const GUARDS = 30;
const CRATES = 10;
const RADIUS = 0.25;
const SPEED = 0.08;
export const VIEW = { width: 1280, height: 720 };
const SCALE = 32;

/** Returns the game, and a function that plays one frame. `floor` lists the centres of some floor cells. */
export function stealthGame({ Lighting, Pathfinder, Visibility }, map, floor) {
  let spots = 0;
  const nextSpot = () => floor[spots++ % floor.length];
  const visibility = new Visibility(map);
  const finder = new Pathfinder(visibility, { radius: RADIUS });
  const walkerAt = ([x, y], fields) => ({ x, y, ...fields, path: undefined, waypoint: 0 });
  const hero = walkerAt(nextSpot(), { range: 4, darkvision: 6, torch: true });
  const guards = Array.from({ length: GUARDS }, () => walkerAt(nextSpot(), { range: 9, direction: 0.5, fov: 1.2 }));
  const crates = Array.from({ length: CRATES }, () => ({ centre: nextSpot(), id: visibility.addWalls([]) }));
  const torches = map.lights.map((light) => ({ ...light, torch: true }));
  const lighting = new Lighting(visibility, { lights: [hero, ...guards, ...torches], viewers: [hero] });
  const camera = { scale: SCALE, offsetX: 0.5, offsetY: 0.5 };
  const [box, options] = [new Float64Array(16), { closest: true }];

  function plan(walker) {
    const [x, y] = nextSpot();
    walker.path = finder.path(walker.x, walker.y, x, y, options);
    walker.waypoint = 2;
  }

  function walk(walker) {
    const { path, waypoint } = walker;
    if (!path || waypoint >= path.length) return;
    const dx = path[waypoint] - walker.x;
    const dy = path[waypoint + 1] - walker.y;
    const share = Math.min(1, SPEED / Math.sqrt(dx * dx + dy * dy));
    const end = finder.slide(walker.x, walker.y, share * dx, share * dy);
    walker.x = end.x;
    walker.y = end.y;
    if (walker !== hero) walker.direction = Math.atan2(dy, dx);
    if (share === 1) walker.waypoint += 2;
  }

  function moveCrate({ centre, id }, angle) {
    for (let side = 0; side < 4; side++) {
      const x = centre[0] + Math.cos(angle) + (side === 1 || side === 2 ? 0.4 : -0.4);
      const y = centre[1] + Math.sin(angle) + (side < 2 ? -0.4 : 0.4);
      box[4 * side] = box[(4 * side + 14) % 16] = x;
      box[4 * side + 1] = box[(4 * side + 15) % 16] = y;
    }
    visibility.moveWalls(id, box);
  }

  let frames = 0;
  const game = { visibility, lighting, hero, sightings: 0 };
  game.frame = () => {
    for (let at = 0; at < CRATES; at++) moveCrate(crates[at], at + frames / 30);
    plan(guards[frames++ % GUARDS]);
    if (!hero.path || hero.waypoint >= hero.path.length || frames % 600 === 0) plan(hero);
    walk(hero);
    for (const guard of guards) {
      walk(guard);
      if (visibility.canSee(guard.x, guard.y, hero.x, hero.y, guard)) game.sightings++;
    }
    lighting.step();
    camera.offsetX = VIEW.width / 2 - SCALE * hero.x;
    camera.offsetY = VIEW.height / 2 - SCALE * hero.y;
    return lighting.triangles(VIEW, camera);
  };
  return game;
}

/** The milliseconds of each frame, from the very first. */
export const timesOf = (game, count) =>
  Array.from({ length: count }, () => {
    const start = performance.now();
    game.frame();
    return performance.now() - start;
  });

// Steal the three gems and reach the stairs. Guards only notice you in the light, so keep to the shadows.
import { emitKeypressEvents } from 'node:readline';
import { AnsiEncoder, Camera, Frame, Lighting, Pathfinder, STEPS_PER_SECOND, Visibility, parseMap } from 'fire2d';

const LEVEL = `
########################################
#@....#.......t.......#.......#...t....#
#.....#...............#...*...#........#
#.....+...#...#...#...+.......+..g..#..#
#.....#.g.............#...g...#........#
###+###...............#...t...#.....*..#
#.....#...#...#...#...####+####........#
#..t..#...............#.......#####+####
#.....########+########.g.....#........#
#..g..........................+........#
#.....########+########...t...#..#..#..#
#.....#.......#.......#.......#.g......#
###+###..t....+...g...####+####..#t.#..#
#.....#.......#.....t.#.......#........#
#..*..+.......#.......+.......+.......>#
########################################`.slice(1);

const rows = LEVEL.split('\n');
const all = (mark) =>
  rows.flatMap((row, y) => [...row].flatMap((cell, x) => (cell === mark ? { x: x + 0.5, y: y + 0.5 } : [])));
const near = (a, b, reach = 0.6) => Math.hypot(a.x - b.x, a.y - b.y) < reach;

const map = parseMap(LEVEL);
const world = new Visibility({ ...map, doors: map.doors.map((door) => ({ ...door, closed: true })) });
const doorAt = (spot) =>
  world.doors.findIndex(({ from, to }) => near(spot, { x: (from.x + to.x) / 2, y: (from.y + to.y) / 2 }));
const body = new Pathfinder(world, { radius: 0.4 });

// Each thing is its own light. The thief's is too faint to give them away.
const thief = { ...map.player, color: 0x80b0ff, marker: 0x80c0ff, intensity: 0.05, range: 5, facing: [1, 0], picks: 4 };
const eyes = { ...map.player };
const stairs = { ...all('>')[0], color: 0x60ff80, marker: 0x60ff80, intensity: 0.3, range: 2 };
let gems = all('*').map((spot) => ({ ...spot, color: 0xd060ff, marker: 0xe080ff, intensity: 0.4, range: 2 }));
let torches = all('t').map((spot) => ({ ...spot, torch: true, range: 8, softness: 0.15 }));
const guards = all('g').map((spot, index) => ({
  ...spot,
  color: 0xff4030,
  marker: 0xff4030,
  intensity: 0.6,
  range: 7,
  fov: 1,
  direction: index % 3 === 2 ? Math.PI / 2 : 0,
}));
const lighting = new Lighting(world, { viewers: [eyes], unseenLights: true });
let alarm = 0;
let news = 'arrows move, c close, d dig, s snuff, q quit';

const isHidden = () => lighting.lightAt(thief.x, thief.y).brightness < 0.26;
const ahead = () => ({ x: thief.x + thief.facing[0], y: thief.y + thief.facing[1] });

function walk(facing) {
  thief.facing = facing;
  const spot = ahead();
  if (near(body.slide(thief.x, thief.y, ...facing), spot, 0.01)) {
    [thief, eyes].forEach((part) => Object.assign(part, spot));
  } else if (doorAt(spot) >= 0) world.setDoor(doorAt(spot), false);
  if (gems.some((gem) => near(gem, thief))) news = 'A gem!';
  gems = gems.filter((gem) => !near(gem, thief));
  if (near(stairs, thief) && gems.length === 0) end('You got away with all three gems.');
}

function dig() {
  const { x, y } = ahead();
  const isInside = x > 1 && y > 1 && x < map.width - 1 && y < map.height - 1;
  if (!world.isSolid(x, y) || !isInside || thief.picks === 0) return void (news = 'You cannot dig that.');
  world.setCell(Math.floor(x), Math.floor(y), false);
  thief.picks--;
  news = 'The wall crumbles.';
}

function closeDoors() {
  for (const [dx, dy] of Object.values(ARROWS)) {
    const door = doorAt({ x: thief.x + dx, y: thief.y + dy });
    if (door >= 0) world.setDoor(door, true);
  }
}

function snuff() {
  news = torches.some((torch) => near(torch, thief, 1.5)) ? 'The torch goes out.' : 'No torch is in reach.';
  torches = torches.filter((torch) => !near(torch, thief, 1.5));
}

/** A guard walks until something is in the way and then turns, or stops to stare at the thief. */
function patrol(guard) {
  if (world.canSee(guard.x, guard.y, thief.x, thief.y, guard) && !isHidden()) return true;
  const { x, y, direction } = guard;
  const turned = direction / (Math.PI / 2);
  if (Math.abs(turned - Math.round(turned)) > 1e-6 || world.castRay(x, y, direction, { range: 1.4 })) {
    guard.direction += Math.PI / 32;
  } else {
    guard.x += 0.06 * Math.cos(direction);
    guard.y += 0.06 * Math.sin(direction);
  }
  return false;
}

const ARROWS = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const ACTIONS = { c: closeDoors, d: dig, s: snuff, q: () => end('You slip away with nothing.') };

let frame, camera, encoder;
function fit() {
  frame = new Frame(process.stdout.columns, 2 * process.stdout.rows);
  camera = new Camera(map, frame);
  camera.zoom(Math.max(1, 4 / camera.scale), camera.toPixel(thief));
  encoder = new AnsiEncoder({ tolerance: 2 });
}

function tick() {
  const watchers = guards.filter(patrol).length;
  alarm = Math.max(0, alarm + (watchers > 0 ? 1 / 20 : -1 / 90));
  if (alarm >= 1 || guards.some((guard) => near(guard, thief))) end('A guard caught you.');

  lighting.lights = [...torches, ...guards, ...gems, stairs, thief];
  lighting.step();
  camera.follow(thief);
  lighting.draw(frame, camera);
  const state = watchers > 0 ? 'SEEN' : isHidden() ? 'hidden' : 'lit';
  frame.caption = `${state.padEnd(6)}${'!'.repeat(5 * alarm).padEnd(5)}gems ${3 - gems.length}/3  picks ${thief.picks}  ${news}`;
  process.stdout.write(encoder.encode(frame).slice());
}

function end(message) {
  process.stdout.write(`\x1b[?1049l\x1b[?25h${message}\n`);
  process.exit();
}

if (!process.stdin.isTTY || !process.stdout.isTTY) {
  console.error('The game needs a terminal.');
  process.exit(2);
}
emitKeypressEvents(process.stdin.setRawMode(true));
process.stdin.on('keypress', (_, { name, ctrl }) => {
  if (name in ARROWS) walk(ARROWS[name]);
  else ACTIONS[ctrl ? 'q' : name]?.();
});
process.on('SIGTERM', ACTIONS.q);
process.stdout.on('resize', fit).write('\x1b[?1049h\x1b[?25l');
fit();
setInterval(tick, 1000 / STEPS_PER_SECOND);

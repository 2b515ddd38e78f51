// A platformer that multiplies its own tiles with fire2d's light. Lengths are in cells, and times in seconds.
import { Lighting, Pathfinder, Visibility, parseMap } from '../dist/index.js';

// @ is the hero, L a lamp, * a crystal, | the gate and E the way out.
const LEVEL = `
################################################
#########....######.....########......##########
######...................................#######
#####......................................#####
#...|........................................###
#.E.|..L..*..........L.*...........*.L........##
############...##...####...###...#######......##
###########..........##.....#.....###.........*#
##########................................######
#####..###............................L.....####
###.....#.........*...................###....###
##...............###.........*...............*.#
#.................#.........###............#####
#..........L................................####
#.........###...........L.............###....###
#*..@..######..*.......###.....*.....####.*..###
##################...*#######.###..#############
################################################
################################################`.trim();
const [CELL, STEP] = [56, 1 / 120];
const [RUN, JUMP, GRAVITY, RADIUS] = [7, 14.5, 40, 0.35];
const CRYSTAL_COLORS = [0x48b8ff, 0xb070ff, 0x48f0c0];

const rows = LEVEL.split('\n');
const find = (sign) =>
  rows.flatMap((row, y) => [...row].flatMap((it, x) => (it === sign ? { x: x + 0.5, y: y + 0.5 } : [])));
const map = parseMap(LEVEL.replace(/[^#|\n]/g, '.').replaceAll('|', '#'));
const visibility = new Visibility(map);
const body = new Pathfinder(visibility, { radius: RADIUS });
const gate = find('|');

// Any object with an x and a y is a light, so the game's own objects serve.
export const hero = { ...find('@')[0], range: 8, color: 0xffc078, fall: 0, facing: 1, canJumpUntil: 0 };
const lamps = find('L').map((at) => ({ ...at, range: 2, color: 0xff9a48, isLit: false }));
const crystals = find('*').map((at, i) => ({ ...at, range: 6, color: CRYSTAL_COLORS[i % 3] }));
const exit = { ...find('E')[0], range: 10, color: 0xe8f4ff };
const eyes = { x: hero.x, y: hero.y, range: 26 };
const lights = [hero, exit, ...lamps, ...crystals];
export const lighting = new Lighting(visibility, { lights, viewers: [eyes], unseenLights: true, ambient: 0x202848 });

const canvas = document.querySelector('canvas');
const status = document.querySelector('output');
const screen = canvas.getContext('2d', { alpha: false });
const layer = (width, height) => new OffscreenCanvas(width, height).getContext('2d');
const focus = { x: hero.x, y: hero.y };
const camera = { scale: CELL, offsetX: 0, offsetY: 0 };
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

// Input

const [keys, pointers] = [new Set(), new Map()];
const KEYS = { ArrowLeft: 'left', ArrowRight: 'right', ArrowUp: 'jump', Space: 'jump' };
onkeydown = ({ code }) => void keys.add(code);
onkeyup = ({ code }) => void keys.delete(code);
onblur = () => keys.clear();
canvas.onpointerdown = (event) => pointers.set(event.pointerId, event);
onpointermove = (event) => void (pointers.has(event.pointerId) && pointers.set(event.pointerId, event));
onpointerup = onpointercancel = ({ pointerId }) => void pointers.delete(pointerId);
canvas.oncontextmenu = (event) => event.preventDefault();

function readInput() {
  const actions = new Set([...keys].map((code) => KEYS[code]));
  for (const { clientX, clientY } of pointers.values()) {
    const { left, top, width } = canvas.getBoundingClientRect();
    const dx = (((clientX - left) * canvas.width) / width - camera.offsetX) / CELL - hero.x;
    const dy = (((clientY - top) * canvas.width) / width - camera.offsetY) / CELL - hero.y;
    if (Math.abs(dx) > 0.3) actions.add(dx < 0 ? 'left' : 'right');
    if (dy < -1.5) actions.add('jump');
  }
  return { run: actions.has('right') - actions.has('left'), jump: actions.has('jump') };
}

// Rules

/** Moves the hero along the rock, and says whether that was at least half the way. */
function tryMove(dx, dy) {
  const { x, y } = body.slide(hero.x, hero.y, dx, dy);
  const isFree = (x - hero.x) * dx + (y - hero.y) * dy > (dx * dx + dy * dy) / 2;
  // Stopping dead keeps a round body from creeping off a ledge.
  if (isFree) Object.assign(hero, { x, y });
  return isFree;
}

const touches = ({ x, y }) => Math.hypot(x - hero.x, y - hero.y) < 1;
let [time, wonAt] = [0, undefined];

function kindle(lamp) {
  lamp.isLit = true;
  // As a viewer, the lamp holds the fog back after the hero has gone.
  lighting.viewers.push(lamp);
  if (lamps.some(({ isLit }) => !isLit)) return;
  for (const { x, y } of gate.splice(0)) visibility.setCell(Math.floor(x), Math.floor(y), false);
}

function step({ run, jump }) {
  time += STEP;
  // A jump still counts for a moment after the hero has run off a ledge.
  if (jump && time < hero.canJumpUntil) [hero.fall, hero.canJumpUntil] = [-JUMP, 0];
  hero.fall = Math.min(hero.fall + GRAVITY * STEP, 1.5 * JUMP);
  hero.facing = run || hero.facing;
  hero.isRunning = tryMove(run * RUN * STEP, 0);
  if (!tryMove(0, hero.fall * STEP)) {
    if (hero.fall > 0) hero.canJumpUntil = time + 0.08;
    hero.fall = 0;
  }
  for (const lamp of lamps) {
    if (!lamp.isLit && touches(lamp)) kindle(lamp);
    if (lamp.isLit) lamp.range = Math.min(9, lamp.range + 20 * STEP);
    lamp.intensity = 1 + 0.1 * Math.sin(11 * time + lamp.x) * Math.sin(7 * time);
  }
  if (touches(exit)) wonAt ??= time;
  Object.assign(eyes, { x: hero.x, y: hero.y - 0.3 });
  for (const axis of 'xy') focus[axis] += (hero[axis] - focus[axis]) * 6 * STEP;
}

function news() {
  const dark = lamps.filter(({ isLit }) => !isLit).length;
  if (wonAt) return `You are out, in ${wonAt.toFixed(1)} seconds! Reload to play again.`;
  return dark ? `Light the lamps to open the gate: ${dark} to go` : 'The gate is open. Find the daylight!';
}

// Pictures

function box(context, color, x, y, width, height, radius = 0) {
  context.fillStyle = color;
  context.beginPath();
  context.roundRect(x, y, width, height, radius);
  context.fill();
}

/** The whole level as in full daylight, painted once. */
function paintTiles() {
  const tiles = layer(map.width * CELL, map.height * CELL);
  const stone = (hue, lightness) => `hsl(${hue} 14% ${lightness + 9 * Math.random()}%)`;
  tiles.scale(CELL, CELL);
  box(tiles, '#554c4c', 0, 0, map.width, map.height);
  for (let y = 0; y < map.height; y += 0.5) {
    for (let x = -(y % 1); x < map.width; x++) box(tiles, stone(25, 44), x + 0.02, y + 0.02, 0.96, 0.46, 0.06);
  }
  for (const { x, y } of find('#')) {
    box(tiles, '#40342c', x - 0.5, y - 0.5, 1, 1);
    for (const dx of [-0.48, 0.02]) {
      for (const dy of [-0.48, 0.02]) box(tiles, stone(30, 68), x + dx, y + dy, 0.46, 0.46, 0.09);
    }
    if (y < 1 || visibility.isSolid(x, y - 1)) continue;
    for (let dx = -0.5; dx < 0.5; dx += 0.125) {
      box(tiles, '#8fd062', x + dx, y - 0.54, 0.14, 0.14 + 0.14 * Math.random(), 0.05);
    }
  }
  for (const { x, y } of lamps) {
    box(tiles, '#221c1c', x - 0.05, y, 0.1, 0.5);
    box(tiles, '#221c1c', x - 0.25, y - 0.05, 0.5, 0.2, [0, 0, 0.2, 0.2]);
  }
  return tiles.canvas.transferToImageBitmap();
}

/** What shines by itself goes on top of the light, so it has to ask the fog. */
function drawGlows() {
  const known = (things) => things.filter(({ x, y }) => lighting.isExplored(x, y));
  for (const { x, y } of known([exit])) box(screen, '#f4faff', x - 0.55, y - 1.2, 1.1, 1.7, [0.55, 0.55, 0, 0]);
  for (const { x, y, color } of known(crystals)) {
    screen.globalAlpha = lighting.isInSight(x, y) ? 1 : 0.25;
    for (const dx of [-0.2, 0.2, 0]) {
      const tall = dx ? 0.45 : 0.8;
      const shard = new Path2D(`M${x + dx / 2} ${y + 0.5}l${dx - 0.12} ${0.18 - tall}l.12 -.18l.12 .18z`);
      screen.fillStyle = dx ? `#${color.toString(16)}` : '#f0faff';
      screen.fill(shard);
    }
  }
  screen.globalAlpha = 1;
  for (const { x, y, isLit, intensity } of known(lamps)) {
    const tall = (isLit ? 0.5 : 0.12) * intensity ** 2;
    screen.fillStyle = isLit ? '#fff2c0' : '#ff5a28';
    screen.fill(new Path2D(`M${x - 0.14} ${y - 0.05}q-.1 ${-tall / 2} .14 ${-tall}q.24 ${tall / 2} .14 ${tall}z`));
  }
}

function drawHero() {
  const stride = hero.isRunning ? 0.12 * Math.sin(20 * time) : 0.1;
  screen.transform(hero.facing, 0, 0, 1, hero.x, hero.y);
  for (const dx of [stride, -stride]) box(screen, '#241c28', dx - 0.07, 0.1, 0.14, 0.26, 0.04);
  box(screen, '#b8323c', -0.26, -0.55, 0.5, 0.74, [0.3, 0.24, 0.06, 0.06]);
  box(screen, '#ffdcb4', -0.06, -0.42, 0.3, 0.25, 0.1);
  box(screen, '#241c28', 0.11, -0.35, 0.06, 0.09, 0.03);
  box(screen, '#241c28', 0.18, -0.16, 0.24, 0.32, 0.06);
  box(screen, '#fffadc', 0.22, -0.1, 0.16, 0.21, 0.04);
}

const tiles = paintTiles();
const shade = layer(canvas.width, canvas.height);
const lightMap = shade.createImageData(canvas.width, canvas.height);

function draw() {
  // Whole pixels keep the tiles sharp.
  camera.offsetX = Math.round(clamp(canvas.width / 2 - focus.x * CELL, canvas.width - tiles.width, 0));
  camera.offsetY = Math.round(clamp(canvas.height / 2 - focus.y * CELL, canvas.height - tiles.height, 0));
  const inCells = () => screen.setTransform(CELL, 0, 0, CELL, camera.offsetX, camera.offsetY);
  screen.resetTransform();
  screen.drawImage(tiles, camera.offsetX, camera.offsetY);
  inCells();
  for (const { x, y } of gate) {
    for (const dx of [-0.45, -0.1, 0.25]) box(screen, '#f0c050', x + dx, y - 0.5, 0.2, 1);
  }

  lighting.drawLightMap(lightMap, camera);
  shade.putImageData(lightMap, 0, 0);
  screen.resetTransform();
  screen.globalCompositeOperation = 'multiply';
  screen.drawImage(shade.canvas, 0, 0);
  screen.globalCompositeOperation = 'source-over';

  inCells();
  drawGlows();
  drawHero();
  if (status.value !== news()) status.value = news();
}

let [last, owed] = [undefined, STEP];
requestAnimationFrame(function frame(now) {
  // Steps of one length make a jump the same on every screen. After a pause the game does not race to catch up.
  owed += Math.min((now - (last ?? now)) / 1000, 0.1);
  last = now;
  for (const input = readInput(); owed >= STEP; owed -= STEP) step(input);
  draw();
  requestAnimationFrame(frame);
});

import { Frame, InputError, STEPS_PER_SECOND, hearthOf } from '../dist/index.js';
import { ALGORITHMS, Tracer } from './playground/algorithms.js';
import { listenToFiles } from './playground/files.js';
import { Hand } from './playground/hand.js';
import { ZOOM_STEP, listenToKeys } from './playground/keys.js';
import { Level } from './playground/level.js';
import { drawOverlay } from './playground/overlay.js';
import { listenToPointer } from './playground/pointer.js';
import { Stage } from './playground/stage.js';

const HINTS = {
  lights:
    'Drag a light, or click the floor for a new one. Click a door: orange is shut, red is locked, green is open. The dashes are the shortest way to the pointer.',
  dig: 'Draw over walls to take them away. With the keys, hold Shift as you move.',
  build: 'Draw on the floor to raise walls. With the keys, hold Shift as you move.',
};
const NO_VIEWER_HINT =
  'There is no viewer. Click the floor to place one. Once you have explored, it must be floor that you know.';
const FIRE_SIZE = { width: 400, height: 200 };
const METER_MILLISECONDS = 500;

const element = (id) => document.getElementById(id);
const write = (id, text) => element(id).textContent !== text && (element(id).textContent = text);
const controls = element('controls').elements;
const stage = new Stage(element('picture'), element('overlay'));
const hand = new Hand(stage);
const tracer = new Tracer();

let level, hearth;
let [title, isStale, steps] = ['', true, 0];
let meter = { since: 0, frames: 0, work: 0 };
const redraw = () => (isStale = true);
const report = (message) => write('error', message);
const say = (text = title) => write('status', text);

function applyControls() {
  const scene = controls.scene.value;
  if (scene === 'map') hearth = undefined;
  else if (hearth?.name !== scene) {
    const { width, height } = FIRE_SIZE;
    const fire = hearthOf(scene, FIRE_SIZE);
    hearth = { name: scene, fire, frame: new Frame(width, height), image: new ImageData(width, height) };
  }
  document.body.classList.toggle('shows-fire', Boolean(hearth));
  stage.overlay.style.visibility = element('status').style.visibility = hearth ? 'hidden' : '';
  hand.tool = controls.tool.value;
  if (hand.tool !== 'lights') hand.selected = undefined;
  tracer.algorithm = controls.algorithm.value;
  tracer.takeCost();
  write('method', ALGORITHMS[tracer.algorithm]);
  write('cost', controls.fog.checked ? 'Fog finds its own polygons, with exact.' : '');
  level?.set({ torches: controls.torches.checked, fog: controls.fog.checked, rays: controls.rays.checked });
  redraw();
}

function enter(map, art, name) {
  level = new Level(map, art, tracer);
  hand.enter(level);
  stage.fit(map);
  controls.scene.value = 'map';
  applyControls();
  say((title = `${name}, ${+map.width.toFixed(1)} × ${+map.height.toFixed(1)}`));
}

function drawLevel(lag) {
  try {
    level.lighting.draw(stage.image, stage.camera, lag);
  } catch (error) {
    if (!(error instanceof InputError) || tracer.algorithm === 'exact') throw error;
    report(`${tracer.algorithm} is too slow for so many walls and lights, so this is exact again.`);
    controls.algorithm.value = 'exact';
    return applyControls();
  }
  stage.show(stage.image);
  drawOverlay(hand);
  const needsViewer = hand.tool === 'lights' && level.lighting.viewers?.length === 0;
  write('hint', needsViewer ? NO_VIEWER_HINT : HINTS[hand.tool]);
  element('remove').disabled = !hand.selected;
}

function draw(time) {
  const due = (time / 1000) * STEPS_PER_SECOND;
  for (steps = Math.max(steps, Math.floor(due) - 2); steps < due; steps++) (hearth?.fire ?? level.lighting).step();
  if (!hearth) return drawLevel(steps - due);
  hearth.fire.draw(hearth.frame, steps - due);
  hearth.frame.toRgba(hearth.image.data);
  stage.show(hearth.image);
}

function showMeter(time) {
  const { since, frames, work } = meter;
  meter = { since: time, frames: 0, work: 0 };
  if (frames === 0) return;
  const { length } = level?.lights ?? [];
  const lights = hearth ? '' : `${length} light${length === 1 ? '' : 's'} · `;
  const rate = isBurning() ? ` · ${Math.round((1000 * frames) / (time - since))} fps` : '';
  write('rate', `${lights}${(work / frames).toFixed(1)} ms a frame${rate}`);
  const cost = tracer.takeCost();
  if (cost !== undefined && !controls.fog.checked) write('cost', `${cost.toFixed(2)} ms a light, measured here`);
}

const isBurning = () => hearth || controls.torches.checked;

function animate(time) {
  requestAnimationFrame(animate);
  if (time - meter.since >= METER_MILLISECONDS) showMeter(time);
  if (!(level || hearth) || !(isStale || isBurning())) return;
  isStale = false;
  const start = performance.now();
  draw(time);
  meter.frames++;
  meter.work += performance.now() - start;
}

function onClick(id, act) {
  element(id).addEventListener('click', () => {
    if (level) act();
    redraw();
  });
}

onClick('scatter', () => level.scatterLights(10));
onClick('remove', () => hand.removeSelected());
onClick('zoom-in', () => stage.zoom(ZOOM_STEP, hand.selected ?? stage.middle));
onClick('zoom-out', () => stage.zoom(1 / ZOOM_STEP, stage.middle));
element('controls').addEventListener('change', () => {
  report('');
  applyControls();
});
new ResizeObserver(() => {
  if (level) stage.resize();
  redraw();
}).observe(stage.overlay);
addEventListener('error', ({ error }) => error && report(error.message));
element('dismiss').addEventListener('click', () => report(''));
addEventListener('keydown', ({ key }) => key === 'Escape' && report(''));
listenToPointer(hand, redraw);
listenToKeys(hand, redraw, () => level && !hearth);

controls.algorithm.append(...Object.keys(ALGORITHMS).map((name) => new Option(name)));
if (matchMedia('(prefers-reduced-motion)').matches) controls.torches.checked = false;
applyControls();
requestAnimationFrame(animate);
const open = listenToFiles({ onMap: enter, report, say });
open([{ name: 'playground.txt', arrayBuffer: async () => (await fetch('playground.txt')).arrayBuffer() }]);

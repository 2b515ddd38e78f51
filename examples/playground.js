import {
  Camera,
  Frame,
  Lighting,
  STEPS_PER_SECOND,
  Visibility,
  canStep,
  hearthOf,
  nearestDoor,
  parseMap,
  startingLights,
} from '../dist/index.js';

const COLORS = [0xffb868, 0x68aeff, 0xff7088, 0x80e898];
const GRIP_PIXELS = 12;
/** Slower than this, and the page would freeze. */
const MOST_TESTS = 2e7;

const form = document.querySelector('form');
const controls = form.elements;
const canvas = document.querySelector('canvas');
const context = canvas.getContext('2d');
const report = (error) => (document.querySelector('#error').textContent = error?.message ?? '');

let lighting, camera, hearth, frame, image, onDrag;
let isStale = true;

async function open(file) {
  const map = parseMap(new Uint8Array(await file.arrayBuffer()));
  const visibility = new Visibility(map);
  const polygonOf = (light) =>
    visibility.polygon(light.x, light.y, {
      ...light,
      algorithm: controls.algorithm.value,
      resolution: camera.scale / 2,
      mostTests: MOST_TESTS,
    });
  const art = map.art && (await decode(map.art.base64));
  lighting = new Lighting(visibility, { lights: startingLights(map, visibility), art, polygonOf });
  camera = new Camera(map, { width: 720, height: 360 });
  controls.view.value = 'map';
  applyControls();
}

async function decode(base64) {
  const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
  const sheet = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
  sheet.drawImage(bitmap, 0, 0);
  return sheet.getImageData(0, 0, bitmap.width, bitmap.height);
}

function applyControls() {
  const view = controls.view.value;
  const { width, height } = view === 'map' ? camera.size : { width: 400, height: 200 };
  Object.assign(canvas, { width, height });
  [frame, image] = [new Frame(width, height), new ImageData(width, height)];
  hearth = view === 'map' ? undefined : hearthOf(view, { width, height });
  lighting.showRays = controls.rays.checked;
  lighting.viewers = controls.fog.checked ? lighting.lights.slice(0, 1) : undefined;
  for (const light of lighting.lights) light.torch = controls.torches.checked;
  report();
  isStale = true;
}

function pointOf({ offsetX, offsetY }) {
  const scale = canvas.width / canvas.clientWidth;
  return camera.toMap({ x: offsetX * scale, y: offsetY * scale });
}

/** Acts on what is under the pointer, and returns what a drag from there does. */
function press(point) {
  const { visibility, lights } = lighting;
  const isFloor = ({ x, y }) => visibility.canSee(x, y, x, y);
  if (controls.dig.checked) {
    const builds = !visibility.isSolid(point.x, point.y);
    const dig = ({ x, y }) => {
      const isOnMap = x >= 0 && y >= 0 && x < Math.floor(visibility.width) && y < Math.floor(visibility.height);
      if (isOnMap) visibility.setCell(Math.floor(x), Math.floor(y), builds);
    };
    dig(point);
    return dig;
  }
  const grip = GRIP_PIXELS / camera.scale;
  let light = lights.find(({ x, y }) => Math.hypot(x - point.x, y - point.y) < grip);
  const { door, distance } = nearestDoor(visibility, point) ?? {};
  if (!light && distance < grip) return visibility.setDoor(door, !visibility.doors[door].closed);
  if (!light && !isFloor(point)) return undefined;
  if (!light) {
    lights.push((light = { ...point, color: COLORS[lights.length % COLORS.length], torch: controls.torches.checked }));
  }
  return (to) =>
    (lighting.viewers?.includes(light) ? canStep(visibility, light, to) : isFloor(to)) && Object.assign(light, to);
}

let steps = 0;
const frameTimes = [];

function animate(time) {
  requestAnimationFrame(animate);
  frameTimes.push(time);
  while (frameTimes[0] <= time - 1000) frameTimes.shift();
  controls.rate.value = `${frameTimes.length} fps`;
  if (!isStale && !hearth && !controls.torches.checked) return;
  isStale = false;
  const due = (time / 1000) * STEPS_PER_SECOND;
  for (steps = Math.max(steps, Math.floor(due) - 2); steps < due; steps++) (hearth ?? lighting).step();
  if (hearth) hearth.draw(frame, steps - due);
  else lighting.draw(frame, camera, steps - due);
  frame.toRgba(image.data);
  context.putImageData(image, 0, 0);
}

addEventListener('error', report);
addEventListener('unhandledrejection', ({ reason }) => report(reason));
addEventListener('dragover', (event) => event.preventDefault());
addEventListener('drop', (event) => {
  event.preventDefault();
  if (event.dataTransfer.files.length > 0) open(event.dataTransfer.files[0]);
});
form.addEventListener('change', ({ target }) => (target.files?.length ? open(target.files[0]) : applyControls()));
canvas.addEventListener('pointerdown', (event) => {
  canvas.setPointerCapture(event.pointerId);
  onDrag = hearth ? undefined : press(pointOf(event));
  isStale = true;
});
canvas.addEventListener('pointermove', (event) => {
  onDrag?.(pointOf(event));
  isStale ||= onDrag !== undefined;
});
canvas.addEventListener('lostpointercapture', () => (onDrag = undefined));

await open(await fetch('playground.txt'));
requestAnimationFrame(animate);

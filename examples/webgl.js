// The page of a small stealth game: input, the frame loop and messages. webgl/scene.js is where LightPainter is used.
import { STEPS_PER_SECOND } from '../dist/index.js';
import { Game } from './webgl/game.js';
import { scenePainter } from './webgl/scene.js';

const KEYS = {
  left: ['ArrowLeft', 'KeyA'],
  right: ['ArrowRight', 'KeyD'],
  up: ['ArrowUp', 'KeyW'],
  down: ['ArrowDown', 'KeyS'],
};
const ENDINGS = { caught: 'You were caught.', won: 'The jewel is yours!' };
/** A longer frame slows the game down, so that no crate jumps over a body. */
const MAX_FRAME_SECONDS = 0.1;

const [canvas, status, torchButton, ending] = ['canvas', '#status', '#torch', 'dialog'].map((selector) =>
  document.querySelector(selector),
);
addEventListener('error', ({ message }) => (document.querySelector('[role=alert]').textContent = message));
const gl = canvas.getContext('webgl2', { alpha: false, antialias: false, depth: false });
if (!gl) throw new Error('This page needs a browser with WebGL2.');
const paint = scenePainter(gl);

let seed = Number(new URLSearchParams(location.search).get('seed') ?? 1);
let game = new Game(seed);
ending.onclose = () => (game = new Game(game.state === 'won' ? ++seed : seed));

const held = new Set();
let pointer;
onkeydown = (event) => {
  held.add(event.code);
  if (event.code === 'KeyT' && !event.repeat) game.toggleTorch();
};
onkeyup = ({ code }) => held.delete(code);
onblur = () => held.clear();
torchButton.onclick = () => game.toggleTorch();
canvas.onpointerdown = (event) => canvas.setPointerCapture((pointer = event).pointerId);
canvas.onpointermove = (event) => (pointer &&= event);
canvas.onpointerup = canvas.onpointercancel = () => (pointer = undefined);

function steering() {
  if (pointer) return [pointer.clientX - innerWidth / 2, pointer.clientY - innerHeight / 2];
  const isHeld = (way) => KEYS[way].some((code) => held.has(code));
  return [isHeld('right') - isHeld('left'), isHeld('down') - isHeld('up')];
}

function showStatus() {
  const text = game.guards.some(({ chase }) => chase > 0) ? 'Spotted! Get out of sight.' : 'Steal the jewel';
  if (status.textContent !== text) status.textContent = text;
  torchButton.ariaPressed = game.hasTorch;
  if (game.state === 'playing') return;
  ending.querySelector('h2').textContent = ENDINGS[game.state];
  ending.querySelector('button').textContent = game.state === 'won' ? 'Next level' : 'Try again';
  ending.showModal();
}

let lastTime;
setInterval(() => game.lighting.step(), 1000 / STEPS_PER_SECOND);
requestAnimationFrame(function frame(time) {
  const ratio = Math.min(devicePixelRatio, 2);
  const [width, height] = [innerWidth, innerHeight].map((side) => Math.max(1, Math.round(side * ratio)));
  if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
  const wasPlaying = game.state === 'playing';
  game.update(Math.min((time - (lastTime ?? time)) / 1000, MAX_FRAME_SECONDS), ...steering());
  lastTime = time;
  paint(game);
  if (wasPlaying) showStatus();
  requestAnimationFrame(frame);
});

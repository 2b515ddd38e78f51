// The sprites, drawn once with a 2D canvas. Each fills the square from -1 to 1, and faces +x.
import { randomInts } from './level.js';

export const SPRITE_PIXELS = 64;
export const VARIANTS = 4;

const canvas = document.createElement('canvas');
const pen = canvas.getContext('2d');
const random = randomInts(1);

function box(color, x, y, width, height, radius = 0) {
  pen.fillStyle = color;
  pen.beginPath();
  pen.roundRect(x, y, width, height, radius);
  pen.fill();
}
const disc = (color, x, y, radius) => box(color, x - radius, y - radius, 2 * radius, 2 * radius, radius);

function shape(color, ...points) {
  pen.fillStyle = color;
  pen.fill(new Path2D(`M${points.join(' ')}z`));
}

function speckle(count, width, height, ...colors) {
  while (count--) box(colors[count % colors.length], random(-99, 90) / 100, random(-99, 90) / 100, width, height);
}

function glow(...colors) {
  const gradient = pen.createRadialGradient(0, 0, 0, 0, 0, 1);
  colors.forEach((color, at) => gradient.addColorStop(at / (colors.length - 1), color));
  disc(gradient, 0, 0, 1);
}

function floor() {
  box('#888078', -1, -1, 2, 2);
  const [cut, slab] = [random(-3, 3) / 10, () => `hsl(35 7% ${random(70, 79)}%)`];
  box(slab(), -0.97, -0.97, 1.94, 0.94 + cut, 0.1);
  box(slab(), -0.97, cut + 0.03, 0.94 - cut, 0.94 - cut, 0.1);
  box(slab(), 0.03 - cut, cut + 0.03, 0.94 + cut, 0.94 - cut, 0.1);
  speckle(40, 0.07, 0.05, '#0001', '#fff1');
}

function grass() {
  box('#8cac78', -1, -1, 2, 2);
  speckle(70, 0.05, 0.18, '#749460', '#a4c490');
}

function wall() {
  box('#4c4858', -1, -1, 2, 2);
  for (let row = 0; row < 4; row++) {
    for (let x = -1 - (row % 2) / 2; x < 1; x++) {
      box(`hsl(225 22% ${random(84, 96)}%)`, x + 0.04, row / 2 - 0.96, 0.92, 0.42, 0.06);
    }
  }
}

function person(cloak, head) {
  disc('#0006', 0, 0, 0.85);
  box('#111', -0.48, -0.8, 0.9, 1.6, 0.45);
  box(cloak, -0.42, -0.74, 0.78, 1.48, 0.4);
  disc('#f0c8a0', 0.5, 0.52, 0.17);
  disc('#111', 0.05, 0, 0.48);
  disc('#f0c8a0', 0.18, 0, 0.32);
  disc(head, 0, 0, 0.38);
}

const DRAWINGS = {
  floor: Array(VARIANTS).fill(floor),
  grass: Array(VARIANTS).fill(grass),
  wall: Array(VARIANTS).fill(wall),
  hero: () => person('#3878c8', '#78b8ff'),
  guard: () => (person('#c03830', '#d0d4dc'), disc('#fff0b0', 0.75, 0.5, 0.2)),
  crate() {
    box('#583818', -1, -1, 2, 2);
    for (let plank = 0; plank < 4; plank++) box('#c89050', -0.78, plank * 0.4 - 0.78, 1.56, 0.35);
    shape('#e8b070', -0.8, 0.55, 0.55, -0.8, 0.8, -0.55, -0.55, 0.8);
    for (const side of [-0.96, 0.78]) {
      box('#e0a868', side, -0.96, 0.18, 1.92);
      box('#e0a868', -0.96, side, 1.92, 0.18);
    }
  },
  gate() {
    box('#a87038', -1, -0.14, 2, 0.28);
    for (let bar = 0; bar < 7; bar++) box('#d8d8e0', bar * 0.3 - 0.94, -0.18, 0.08, 0.36);
  },
  brazier: () => (disc('#383030', 0, 0, 1), disc('#807060', 0, 0, 0.85), disc('#301810', 0, 0, 0.65)),
  flame: () => glow('#fff', '#ffe090e0', '#ff802050', '#ff400000'),
  coldFlame: () => glow('#fff', '#b0e0ffe0', '#4090ff50', '#2040ff00'),
  jewel() {
    shape('#20c898', 1, 0, 0.5, 0.87, -0.5, 0.87, -1, 0, -0.5, -0.87, 0.5, -0.87);
    shape('#088868', 1, 0, -0.5, 0.87, -0.5, -0.87);
    shape('#d0fff0', -0.5, 0, 0.25, 0.43, 0.25, -0.43);
  },
  arrow: () => shape('#50ffc8', 1, 0, -0.6, 0.8, -0.1, 0, -0.6, -0.8),
};

/** The index of each sprite, or of its first variant, in `SHEET`, where they lie one below another. */
export const SPRITE = {};
export const SHEET = canvas;

canvas.width = SPRITE_PIXELS;
canvas.height = SPRITE_PIXELS * Object.values(DRAWINGS).flat().length;
let count = 0;
for (const [name, drawings] of Object.entries(DRAWINGS)) {
  SPRITE[name] = count;
  for (const draw of [drawings].flat()) {
    const half = SPRITE_PIXELS / 2;
    pen.save();
    pen.setTransform(half, 0, 0, half, half, half + SPRITE_PIXELS * count++);
    pen.clip(new Path2D('M-1-1h2v2h-2z'));
    draw();
    pen.restore();
  }
}

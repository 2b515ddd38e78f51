import { STROKE_FACE } from '../../core/fire/index.js';
import { isShining, type Member } from '../../core/game/index.js';
import { clamp } from '../../core/math.js';
import { blend, project, type Frame, type Projection } from '../../core/raster/index.js';
import { drawLines } from '../../core/render/index.js';

/** In pixels. A smaller token is snapped to pixels, since blending would mix it with its light. */
const MIN_RING_RADIUS = 3;
const MIN_LABEL_RADIUS = 6;
const FLAME_CORE = 0xfff8e0;
const PIXELS = { scale: 1, offsetX: 0, offsetY: 0 };

/** Marks each member in its own colour: with a ring round its light, or a disc if it has none, and with its name. */
export function drawTokens(frame: Frame, camera: Projection, party: Member[]): void {
  const { pixels, width, height } = frame;
  const radius = clamp(0.42 * camera.scale, Math.max(1, width / 150), Math.max(1.5, width / 45));
  const outline = Math.max(0.6, radius / 7);
  party.forEach((member, index) => {
    const { x, y } = project(camera, member.x, member.y);
    const color = member.marker ?? 0xffffff;
    if (radius < MIN_RING_RADIUS) return drawDot(frame, x, y, radius, color, isShining(member) ? FLAME_CORE : color);
    const hole = isShining(member) ? 0.62 * radius : -1;
    const reach = radius + outline + 1;
    for (let row = Math.max(0, Math.floor(y - reach)); row < Math.min(height, y + reach); row++) {
      for (let column = Math.max(0, Math.floor(x - reach)); column < Math.min(width, x + reach); column++) {
        const distance = Math.hypot(column + 0.5 - x, row + 0.5 - y);
        const outside = Math.max(distance - radius, hole - distance);
        const shaded = blend(pixels[row * width + column], 0, 0.7 * clamp(0.5 + outline - outside, 0, 1));
        pixels[row * width + column] = blend(shaded, color, clamp(0.5 - outside, 0, 1));
      }
    }
    if (radius >= MIN_LABEL_RADIUS && (member.name ?? party.length > 1)) {
      drawLabel(frame, member.name ?? String(index + 1), x, y + 1.35 * radius, Math.max(1.25, radius / 7), color);
    }
  });
}

function drawDot(
  { pixels, width, height }: Frame,
  x: number,
  y: number,
  radius: number,
  color: number,
  centreColor: number,
): void {
  const [middleX, middleY, reach] = [Math.floor(x), Math.floor(y), Math.floor(radius)];
  for (let row = Math.max(0, middleY - reach); row <= Math.min(height - 1, middleY + reach); row++) {
    for (let column = Math.max(0, middleX - reach); column <= Math.min(width - 1, middleX + reach); column++) {
      const distance = Math.hypot(column - middleX, row - middleY);
      if (distance <= radius + 0.25) pixels[row * width + column] = distance === 0 ? centreColor : color;
    }
  }
}

/** Centred under a point. A name with a letter that the font lacks is left out. */
function drawLabel(frame: Frame, text: string, x: number, y: number, unit: number, color: number): void {
  let run;
  try {
    run = STROKE_FACE.set(text.split(' ')[0], 1);
  } catch {
    return;
  }
  const left = x - (unit * run.width) / 2;
  const ends = run.paths.flatMap((path) =>
    path.flatMap((to, at) => [path[Math.max(0, at - 1)], to].flatMap((end) => [left + unit * end.x, y + unit * end.y])),
  );
  drawLines(frame, PIXELS, ends, { color: 0, opacity: 0.9, radius: 1.3 * unit + 1 });
  drawLines(frame, PIXELS, ends, { color: blend(color, 0xffffff, 0.55), opacity: 1, radius: 0.5 * unit });
}

import { DOOR_SWING, angleOf, between, distance, tipOf } from './geometry.js';

const [SHUT, LOCKED, OPEN, WAY, EDGE] = ['#f0a040', '#f04858', '#5fe0a0', '#9fd8ff', '#140c04'];
const [STONE, STONE_EDGE] = ['#4a4d5c', '#a9aec4'];

/** Each layer draws in map units, over those before it. `pixel` is the length of a screen pixel in them. */
const LAYERS = [drawCellsOnArt, drawWallsOnArt, drawWay, drawDoors, drawSelection, drawCursor];

export function drawOverlay(hand) {
  const context = hand.stage.clearOverlay();
  context.lineCap = context.lineJoin = 'round';
  for (const draw of LAYERS) {
    context.save();
    draw(context, hand, hand.stage.pixel);
    context.restore();
  }
}

/** Strokes the path with a dark edge, so that it shows on any art. */
function stroke(context, color, width, pixel) {
  Object.assign(context, { strokeStyle: EDGE, lineWidth: width + 2 * pixel }).stroke();
  Object.assign(context, { strokeStyle: color, lineWidth: width }).stroke();
}

/** Art takes the place of the library's walls, and has none where the user has built. */
function drawCellsOnArt(context, { level }, pixel) {
  if (!level.map.art) return;
  context.beginPath();
  for (const { x, y } of level.knownBuiltCells) context.rect(x, y, 1, 1);
  Object.assign(context, { fillStyle: STONE }).fill();
  stroke(context, STONE_EDGE, pixel, pixel);
}

/** Art still shows a wall that is dug, so those that stand are traced while digging. */
function drawWallsOnArt(context, { level, tool }, pixel) {
  if (tool !== 'dig' || !level.map.art || level.lighting.viewers) return;
  context.beginPath();
  for (const ends of level.wallLines) {
    for (let at = 0; at < ends.length; at += 4) {
      context.moveTo(ends[at], ends[at + 1]);
      context.lineTo(ends[at + 2], ends[at + 3]);
    }
  }
  stroke(context, '#c8d4ff', 1.5 * pixel, pixel);
}

/** From the selected light, or else the viewer or the first light, to the pointer. A dot marks how near it gets. */
function drawWay(context, { level, tool, selected, cursor }, pixel) {
  const start = selected ?? (level.lighting.viewers ?? level.lights)[0];
  if (tool !== 'lights' || !start || distance(start, cursor) < level.unit / 2) return;
  const way = level.wayBetween(start, cursor);
  if (way.length < 2) return;
  context.beginPath();
  for (const { x, y } of way) context.lineTo(x, y);
  context.setLineDash([5 * pixel, 7 * pixel]);
  stroke(context, WAY, 2 * pixel, pixel);
  context.setLineDash([]);
  context.beginPath();
  context.arc(way.at(-1).x, way.at(-1).y, 2 * pixel, 0, 2 * Math.PI);
  stroke(context, WAY, 4 * pixel, pixel);
}

/** As on a floor plan: a bar across the doorway, or a leaf that has swung open. */
function drawDoors(context, { level }, pixel) {
  const thickness = Math.max(3 * pixel, 0.22 * level.unit);
  for (const { from, to, closed, locked } of level.knownDoors) {
    context.beginPath();
    if (closed) {
      for (const { x, y } of [0.1, 0.9].map((share) => between(from, to, share))) context.lineTo(x, y);
      stroke(context, locked ? LOCKED : SHUT, thickness, pixel);
      continue;
    }
    const [angle, tip] = [angleOf(from, to), tipOf({ from, to })];
    context.arc(from.x, from.y, distance(from, to), angle - DOOR_SWING, angle);
    Object.assign(context, { strokeStyle: OPEN, lineWidth: pixel }).stroke();
    context.beginPath();
    context.moveTo(from.x, from.y);
    context.lineTo(tip.x, tip.y);
    stroke(context, OPEN, thickness / 2, pixel);
  }
}

function drawSelection(context, { selected }, pixel) {
  if (!selected) return;
  context.beginPath();
  context.arc(selected.x, selected.y, 14 * pixel, 0, 2 * Math.PI);
  stroke(context, 'white', 1.5 * pixel, pixel);
}

function drawCursor(context, { cursor, selected, usesKeys, level: { unit } }, pixel) {
  if (selected || !usesKeys) return;
  context.beginPath();
  context.rect(cursor.x - unit / 2, cursor.y - unit / 2, unit, unit);
  stroke(context, 'white', 1.5 * pixel, pixel);
}

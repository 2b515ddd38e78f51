// Draws a frame: the level at full brightness, the light multiplied over it, and then what glows.
import { LightPainter } from '../../dist/webgl.js';
import { SPRITE, VARIANTS } from './art.js';
import { CRATE_SIZE } from './game.js';
import { spriteBatch } from './sprites.js';

/** The view holds about the square of this many cells, whatever its shape. */
const CELLS_IN_VIEW = 23;

/** Returns a function that draws a game, with the hero in the middle. */
export function scenePainter(gl) {
  const { canvas } = gl;
  const painter = new LightPainter(gl);
  let sprites = spriteBatch(gl);
  canvas.addEventListener('webglcontextrestored', () => (sprites = spriteBatch(gl)));

  return (game) => {
    const scale = Math.ceil(Math.sqrt(canvas.width * canvas.height) / CELLS_IN_VIEW);
    const offsetX = Math.round(canvas.width / 2 - scale * game.hero.x);
    const offsetY = Math.round(canvas.height / 2 - scale * game.hero.y);
    const camera = { scale, offsetX, offsetY };
    const [reachX, reachY] = [canvas.width / scale / 2 + 1, canvas.height / scale / 2 + 1];
    const isInView = ({ x, y }) => Math.abs(x - game.hero.x) < reachX && Math.abs(y - game.hero.y) < reachY;
    const triangles = game.lighting.triangles(canvas, camera);

    gl.clear(gl.COLOR_BUFFER_BIT);
    addTiles(sprites, game, reachX, reachY);
    for (const { x, y } of game.torches.filter(isInView)) sprites.add(SPRITE.brazier, x, y, 0.55);
    for (const { x, y } of game.crates) sprites.add(SPRITE.crate, x, y, CRATE_SIZE);
    for (const { from, to, closed } of game.visibility.doors) {
      const angle = Math.atan2(to.y - from.y, to.x - from.x);
      if (closed) sprites.add(SPRITE.gate, (from.x + to.x) / 2, (from.y + to.y) / 2, 2, angle);
    }
    sprites.flush(camera);
    painter.draw(triangles, { multiply: true });
    addActors(sprites, game, (point) => isInView(point) && game.lighting.isInSight(point.x, point.y));
    sprites.flush(camera);
  };
}

function addTiles(sprites, { map, field, hero }, reachX, reachY) {
  for (let y = Math.max(0, Math.floor(hero.y - reachY)); y < Math.min(map.height, hero.y + reachY); y++) {
    for (let x = Math.max(0, Math.floor(hero.x - reachX)); x < Math.min(map.width, hero.x + reachX); x++) {
      const hash = Math.imul(x * 7919 + y, x + y * 104729) >>> 9;
      const variant = hash % VARIANTS;
      const isOutside = x > field.left && x < field.right && y > field.top && y < field.bottom;
      if (map.cells[y * map.width + x]) sprites.add(SPRITE.wall + variant, x + 0.5, y + 0.5);
      else if (isOutside) sprites.add(SPRITE.grass + variant, x + 0.5, y + 0.5);
      else sprites.add(SPRITE.floor + variant, x + 0.5, y + 0.5, 1, (((hash >> 4) % 4) * Math.PI) / 2);
    }
  }
}

function addActors(sprites, { hero, jewel, guards, torches, time, hasTorch }, isSeen) {
  const flicker = (phase) => 1 + 0.08 * Math.sin(13 * time + phase) + 0.05 * Math.sin(23 * time + 2 * phase);
  const ahead = (angle, distance) => [hero.x + distance * Math.cos(angle), hero.y + distance * Math.sin(angle)];
  for (const { x, y, color } of torches.filter(isSeen)) {
    sprites.add(color >> 16 === 0xff ? SPRITE.flame : SPRITE.coldFlame, x, y, 0.7 * flicker(x + y));
  }
  if (isSeen(jewel)) sprites.add(SPRITE.jewel, jewel.x, jewel.y, 0.9, time);
  for (const { x, y, direction } of guards.filter(isSeen)) sprites.add(SPRITE.guard, x, y, 0.95, direction);
  sprites.add(SPRITE.hero, hero.x, hero.y, 0.9, hero.heading);
  if (hasTorch) sprites.add(SPRITE.flame, ...ahead(hero.heading + 0.7, 0.4), 0.45 * flicker(0));
  const bearing = Math.atan2(jewel.y - hero.y, jewel.x - hero.x);
  sprites.add(SPRITE.arrow, ...ahead(bearing, 1.1), 0.3, bearing);
}

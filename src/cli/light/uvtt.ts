import { ambientColorOf } from '../../core/light/index.js';
import { TAU } from '../../core/math.js';
import { PngEncoder } from '../../encode/png.js';
import { vttWallsOf } from '../../encode/uvtt-walls.js';
import { toUniversalVtt } from '../../encode/uvtt.js';
import { Frame, InputError, Lighting, Visibility, type Image, type WallMap, type Walls } from '../../index.js';
import type { LoadedLevel } from './level.js';

const PIXELS_PER_SQUARE = 100;
const MAX_PIXELS = 2 ** 24;
/** The largest texture that nearly every graphics card takes. */
const MAX_SIDE = 8192;
const COARSE_PIXELS_PER_SQUARE = 20;
const DIM_AMBIENT = 0x606068;

/** Encodes a level as Universal VTT. `isOwnArt` is true if the art, if any, came with the map. */
export function universalVttOf(
  { map, game, art, ambient, hasDefaultLight }: LoadedLevel,
  isOwnArt: boolean,
): Uint8Array {
  const walls = vttWallsOf(game.visibility);
  const own = art && isOwnArt ? map.art : undefined;
  const shown = hasDefaultLight ? [] : game.lights;
  // Baked lights are in the picture whichever lights are shown, and tokens need them to see by.
  const places = new Set(shown.map(({ x, y }) => `${x},${y}`));
  const baked = own?.isLit ? map.lights.filter(({ x, y }) => !places.has(`${x},${y}`)) : [];
  const lights = [...shown, ...baked].filter(({ range }) => range !== 0);
  const perSquare = art ? art.width / map.width : NaN;
  const fitsSquares =
    [perSquare, map.width, map.height].every(Number.isInteger) && art!.height === perSquare * map.height;
  const picture = own && fitsSquares ? { ...own, pixelsPerSquare: perSquare } : unlitPicture(map, walls.fixed, art);

  const losses = [...walls.losses];
  const cones = lights.filter(({ fov = TAU }) => fov < TAU).length;
  if (cones > 0) losses.push(`cones shine all round (${cones})`);
  if (picture.pixelsPerSquare < COARSE_PIXELS_PER_SQUARE) {
    losses.push(`the picture is coarse (pixels to a square: ${picture.pixelsPerSquare})`);
  }
  for (const loss of losses) process.stderr.write(`uvtt: ${loss}\n`);
  return toUniversalVtt({
    width: map.width,
    height: map.height,
    walls,
    lights,
    ambient: ambientColorOf(ambient ?? map.ambient ?? DIM_AMBIENT),
    picture: { ...picture, isLit: own?.isLit === true },
  });
}

/** Draws the art, or else the floor and walls, without lights, since the virtual tabletop adds its own. */
function unlitPicture({ width, height, gridded }: WallMap, fixed: Walls, art: Image | undefined) {
  const [columns, rows] = [Math.ceil(width), Math.ceil(height)];
  const wanted = art ? Math.max(Math.round(art.width / width), PIXELS_PER_SQUARE) : PIXELS_PER_SQUARE;
  const scale = Math.floor(
    Math.min(wanted, Math.sqrt(MAX_PIXELS / (columns * rows)), MAX_SIDE / Math.max(columns, rows)),
  );
  if (scale < 1) {
    throw new InputError(
      `the map is ${columns}x${rows} squares, and uvtt takes ${MAX_PIXELS}, and ${MAX_SIDE} a side; use a part of it`,
    );
  }
  const frame = new Frame(columns * scale, rows * scale);
  const visibility = new Visibility(art ? { width, height, segments: [] } : fixed);
  new Lighting(visibility, { art, ambient: 1, tiles: gridded }).draw(frame, { scale, offsetX: 0, offsetY: 0 });
  return { base64: Buffer.from(new PngEncoder(1).encode(frame)).toString('base64'), pixelsPerSquare: scale };
}

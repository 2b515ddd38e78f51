import { InputError } from '../core/errors.js';
import { shapeSource, type ShapeName } from '../core/fire/sources/shapes.js';
import type { Source } from '../core/fire/sources/source.js';
import type { RoomFor } from '../core/hearth/room.js';
import type { SceneName } from '../core/hearth/scenes/index.js';
import { Camera } from '../core/lighting/camera.js';
import { clamp, type Size } from '../core/math.js';
import { readInput } from '../runtime/files.js';
import { FireScene, type FireSettings } from '../scenes/fire.js';
import type { Scene } from '../scenes/scene.js';
import { readMap, type MapOptions } from './map-file.js';
import { blamingFile } from './messages.js';
import { MOST_CELLS } from './output-options.js';
import type { Subject, Target } from './target.js';

export const SCENE_NAMES: SceneName[] = ['fireplace', 'campfire', 'candles'];

export interface FuelOptions extends MapOptions {
  scene?: SceneName;
  text?: string;
  font?: string;
  shape?: ShapeName;
  mask?: string;
  banner?: string;
}

/** What burns. Each kind loads its own code. */
interface Fuel extends Pick<Subject, 'inputs' | 'tolerance' | 'extentIn' | 'hasLetters' | 'inlineRows'> {
  fileCells?: Size;
  /** The width over the height of an image that suits it. */
  aspect?: number;
  sceneFor: (settings: FireSettings, target: Target) => Scene;
}

/** A glow is a smooth ramp that hardly moves, where a larger error would show as stains. */
const ROOM_TOLERANCE = 2;

export async function fuelOf(options: FuelOptions): Promise<Fuel> {
  const { scene, map, text, font, mask, banner, shape = 'line' } = options;
  if (font !== undefined && text === undefined) throw new InputError('--font is for words; add --text');
  const stray = (['walls', 'layer', 'level', 'asIs'] as const).find((name) => options[name] !== undefined);
  if (stray && map === undefined) {
    throw new InputError(`--${stray.replace('asIs', 'as-is')} says how to read a map; add --map`);
  }
  if (map !== undefined) return mapFuel(options);
  if (scene) return roomFuel((await import('../core/hearth/scenes/index.js')).SCENES[scene], []);
  if (text !== undefined) return textFuel(text, font);
  if (banner !== undefined) return bannerFuel(banner);
  if (mask === undefined) return { ...sourceFuel(shapeSource(shape), []), aspect: shape === 'line' ? undefined : 1 };
  const { source, size } = await (await import('./mask-file.js')).readMask(mask);
  return { ...sourceFuel(source, [mask]), aspect: aspectWithFlames(size) };
}

const sourceFuel = (source: Source, inputs: string[]): Fuel => ({
  inputs,
  sceneFor: (settings) => new FireScene({ ...settings, source }),
});

const aspectWithFlames = ({ width, height }: Size): number => clamp(width / height / 1.3, 0.6, 4);

async function roomFuel(roomFor: RoomFor, inputs: string[]): Promise<Fuel> {
  const { HearthScene } = await import('../scenes/hearth.js');
  return { inputs, tolerance: ROOM_TOLERANCE, sceneFor: (settings) => new HearthScene(roomFor, settings) };
}

async function mapFuel(options: MapOptions): Promise<Fuel> {
  const [{ map, inputs }, { mapRoom }] = await Promise.all([readMap(options), import('../core/hearth/map-room.js')]);
  return {
    ...(await roomFuel(
      blamingFile(options.map, () => mapRoom(map)),
      inputs,
    )),
    aspect: clamp(map.width / map.height, 1 / 8, 8),
    extentIn: (room) => Camera.extentOf(map, room),
  };
}

async function textFuel(given: string, fontFile: string | undefined): Promise<Fuel> {
  const { textFits, textSource } = await import('../core/fire/sources/text.js');
  const text = given === '-' ? new TextDecoder().decode(await readInput('-')).trim() : given.replaceAll('\\n', '\n');
  const font = fontFile === undefined ? undefined : await (await import('./font-file.js')).readFont(fontFile);
  const fuel = sourceFuel(textSource(text, { font }), [
    ...(given === '-' ? [given] : []),
    ...(fontFile ? [fontFile] : []),
  ]);
  const lines = text.split('\n');
  const longest = Math.max(...lines.map(({ length }) => length));
  return {
    ...fuel,
    aspect: clamp((longest + 1) / (2 * lines.length + 1), 1, 4),
    sceneFor(settings, target) {
      const { cells, pixels, isExact } = target.view.layout;
      if (textFits(text, pixels, { font })) return fuel.sceneFor(settings, target);
      const { width, height } = isExact ? pixels : cells;
      throw new InputError(`the text cannot be read at ${width}x${height}; shorten it, or make the picture larger`);
    },
  };
}

async function bannerFuel(name: string): Promise<Fuel> {
  const [{ parseBanner }, { BannerScene, roomFor }, bytes] = await Promise.all([
    import('../core/banner.js'),
    import('../scenes/banner.js'),
    readInput(name),
  ]);
  if (bytes.includes(0)) throw new InputError('a banner is UTF-8 text; to burn an image, use --mask');
  const banner = blamingFile(name, () => parseBanner(new TextDecoder().decode(bytes)));
  const room = roomFor(banner);
  return {
    inputs: [name],
    hasLetters: true,
    fileCells: MOST_CELLS,
    inlineRows: room.height,
    extentIn: (_, { cell }) => ({ width: room.width * cell.width, height: room.height * cell.height }),
    sceneFor(settings, target) {
      const { width, height } = target.view.layout.cells;
      if (banner.width <= width && banner.height <= height) return new BannerScene(banner, settings);
      throw new InputError(
        `the banner takes ${banner.width}x${banner.height} cells, and there are ${width}x${height}; shorten it, or make room`,
      );
    },
  };
}

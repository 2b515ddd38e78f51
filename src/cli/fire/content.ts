import { InputError, shapeSource, type SceneName, type ShapeName } from '../../index.js';
import type { MapOptions } from '../map-options.js';
import { sourceContent, type Content } from './source.js';

export const SCENE_NAMES: SceneName[] = ['fireplace', 'campfire', 'candles'];

export interface ContentOptions extends MapOptions {
  scene?: SceneName;
  text?: string;
  font?: string;
  shape?: ShapeName;
  mask?: string;
  banner?: string;
}

/** Loads the content to burn. Each kind is imported lazily, so that the plain fire starts quickly. */
export async function loadContent(options: ContentOptions): Promise<Content> {
  const { scene, map, text, font, mask, banner, shape = 'line' } = options;
  if (font !== undefined && text === undefined) throw new InputError('--font is for words; add --text');
  const stray = (['walls', 'layer', 'level', 'asIs'] as const).find((name) => options[name] !== undefined);
  if (stray && map === undefined) {
    throw new InputError(`--${stray.replace('asIs', 'as-is')} says how to read a map; add --map`);
  }
  if ([map, text, font].filter((name) => name === '-').length > 1) {
    throw new InputError('only one of --map, --text and --font can read standard input; give the others directly');
  }
  const room =
    map === undefined
      ? scene && (await import('./room.js')).sceneContent(scene)
      : await (await import('./map.js')).mapContent(options);
  if (text !== undefined) {
    const { readWords, textContent, titledContent } = await import('./text.js');
    const words = await readWords(text, font);
    return room ? titledContent(room, words) : textContent(words);
  }
  if (room) return room;
  if (banner !== undefined) return (await import('./banner.js')).bannerContent(banner);
  if (mask !== undefined) return (await import('./mask.js')).maskContent(mask);
  return sourceContent(shapeSource(shape), [], shape === 'line' ? undefined : 1);
}

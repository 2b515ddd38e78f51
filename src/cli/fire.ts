import { InvalidArgumentError, Option, type Command } from 'commander';
import { TRANSPARENT } from '../core/color.js';
import { InputError } from '../core/errors.js';
import { DEFAULT_CONTROLS, FIRE_RANGES } from '../core/fire/fire.js';
import { PALETTE_NAMES, type Palette } from '../core/fire/palette.js';
import { SHAPE_NAMES, shapeSource, type ShapeName } from '../core/fire/sources/shapes.js';
import type { Source } from '../core/fire/sources/source.js';
import { textFits, textSource } from '../core/fire/sources/text.js';
import { STYLE_NAMES } from '../core/fire/styles/index.js';
import { FireScene, type FireSettings } from '../scenes/fire.js';
import { color } from './color-value.js';
import { PICTURE_FORMATS, addOutputOptions, formatOf, seedOf, type OutputOptions } from './output-options.js';
import { present } from './present.js';
import { withTarget } from './target.js';
import { decimal, oneOf, whole } from './values.js';

interface FireCommandOptions extends OutputOptions, Omit<FireSettings, 'source'> {
  text?: string;
  shape?: ShapeName;
  mask?: string;
  screensaver?: boolean;
}

const FILE_CELLS = { width: 80, height: 24 };

const EXAMPLES = `
Keys: arrows intensity and wind, c colours, s style, g graphics, space pause, q quit.
Drag the mouse to paint fire.

Examples:
  fire2d fire --height 40
  fire2d fire --shape campfire --wind 0.3
  fire2d fire --text HELLO --palette blue -o hello.gif
  fire2d fire --seed 7 --duration 10 > fire.ans`;

export function define(command: Command): void {
  const { intensity, decay, wind } = DEFAULT_CONTROLS;
  command
    .optionsGroup('Fire:')
    .option('--style <name>', `${STYLE_NAMES.join(', ')} (default: flame)`, oneOf(STYLE_NAMES))
    .option('--intensity <0..1>', 'the chance that a source pixel is lit', decimal(...FIRE_RANGES.intensity), intensity)
    .option('--decay <0..10>', 'how fast heat fades; more burns lower', decimal(...FIRE_RANGES.decay), decay)
    .option('--reseed <frames>', 'how long the source holds; more stretches', whole(...FIRE_RANGES.reseed))
    .option('--wind <-1..1>', 'lean left or right', decimal(...FIRE_RANGES.wind), wind)
    .option('--palette <colours>', `${PALETTE_NAMES.join(', ')}, or a list from cold to hot`, palette)
    .option('--palette-size <n>', 'shades in the palette', whole(...FIRE_RANGES.paletteSize))
    .option('--background <colour>', 'a colour, or transparent', background)
    .addOption(new Option('--text <text>', 'burn words').conflicts(['shape', 'mask']))
    .addOption(new Option('--shape <name>', SHAPE_NAMES.join(', ')).argParser(oneOf(SHAPE_NAMES)).conflicts('mask'))
    .option('--mask <file>', 'burn ASCII art or a PNG')
    .option('--screensaver', 'quit on any key');
  addOutputOptions(command, PICTURE_FORMATS).addHelpText('after', EXAMPLES).action(run);
}

async function run(options: FireCommandOptions): Promise<void> {
  const format = formatOf(options, PICTURE_FORMATS);
  const text = options.text?.replaceAll('\\n', '\n');
  const source = await sourceOf({ ...options, text });
  const { mask, screensaver } = options;
  const subject = { format, inputs: mask ? [mask] : [], moves: true, fileCells: FILE_CELLS };
  await withTarget(subject, options, async (target) => {
    const { cells, pixels } = target.view.layout;
    if (text !== undefined && !textFits(text, pixels)) {
      const { width, height } = options.size ?? cells;
      throw new InputError(`the text cannot be read at ${width}x${height}; shorten it, or make the picture larger`);
    }
    const scene = new FireScene(settingsOf(options, source));
    await present(scene, target, { mouse: screensaver ? 'none' : 'drags', quitsOnAnyKey: screensaver });
  });
}

function settingsOf(options: FireCommandOptions, source: Source): FireSettings {
  const { style, intensity, decay, reseed, wind, palette, paletteSize, background } = options;
  return { source, seed: seedOf(options), style, intensity, decay, reseed, wind, palette, paletteSize, background };
}

async function sourceOf({ text, mask, shape = 'line' }: FireCommandOptions): Promise<Source> {
  if (text !== undefined) return textSource(text);
  return mask === undefined ? shapeSource(shape) : (await import('./mask-file.js')).readMask(mask);
}

function palette(text: string): Palette {
  const name = text
    .trim()
    .toLowerCase()
    .replace(/^gas([ _-]?blue)?$/, 'blue')
    .replace(/^gray$/, 'grey');
  const named = PALETTE_NAMES.find((known) => known === name);
  if (named) return named;
  const parts = text.trim().split(/[\s,;]+/);
  if (parts.length > 1) return parts.map(color);
  try {
    return [0, color(text), 0xffffff];
  } catch {
    throw new InvalidArgumentError(`give one of ${PALETTE_NAMES.join(', ')}, or colours such as black,red,ffd000`);
  }
}

const background = (text: string): number => (/^(transparent|none)$/i.test(text.trim()) ? TRANSPARENT : color(text));

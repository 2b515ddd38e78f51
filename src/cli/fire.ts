import { InvalidArgumentError, Option, type Command } from 'commander';
import { TRANSPARENT } from '../core/color.js';
import { DEFAULT_CONTROLS, FIRE_RANGES, SPEED_RANGE } from '../core/fire/fire.js';
import { PALETTE_NAMES, type Palette } from '../core/fire/palette.js';
import { SHAPE_NAMES } from '../core/fire/sources/shapes.js';
import { STYLE_NAMES } from '../core/fire/styles/index.js';
import { type FireSettings } from '../scenes/fire.js';
import { color } from './color-value.js';
import { SCENE_NAMES, fuelOf, type FuelOptions } from './fuel.js';
import { addMapOptions } from './map-file.js';
import { PICTURE_FORMATS, addOutputOptions, formatOf, seedOf, type OutputOptions } from './output-options.js';
import { present } from './present.js';
import { withTarget } from './target.js';
import { decimal, oneOf, whole } from './values.js';

interface FireCommandOptions extends OutputOptions, FuelOptions, Omit<FireSettings, 'source' | 'walls'> {
  screensaver?: boolean;
}

const FUELS = ['scene', 'map', 'text', 'shape', 'mask'];
/** Only one thing burns. */
const fuelOption = (flags: string, description: string) =>
  new Option(flags, description).conflicts(FUELS.filter((name) => !flags.startsWith(`--${name}`)));

const FILE_CELLS = { width: 80, height: 24 };

const EXAMPLES = `
Keys: arrows intensity and wind, c colours, s style, g graphics, space pause, q quit.
Drag the mouse to paint fire. In a room, its right button builds and removes walls.

Examples:
  fire2d fire --height 40
  fire2d fire --scene fireplace
  fire2d fire --map examples/hearth.txt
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
    .option('--speed <factor>', 'how fast it burns (default: 1)', decimal(...SPEED_RANGE))
    .optionsGroup('What burns:')
    .addOption(
      fuelOption('--scene <name>', SCENE_NAMES.join(', ')).argParser(oneOf(SCENE_NAMES)).conflicts('background'),
    )
    .addOption(fuelOption('--map <file>', 'a room from the side, in which ^ burns').conflicts('background'))
    .addOption(fuelOption('--text <text>', 'words, or - for standard input'))
    .option('--font <file>', 'a TrueType or OpenType font for --text')
    .addOption(fuelOption('--shape <name>', SHAPE_NAMES.join(', ')).argParser(oneOf(SHAPE_NAMES)))
    .addOption(fuelOption('--mask <file>', 'ASCII art or a PNG'));
  addMapOptions(command).optionsGroup('Terminal:').option('--screensaver', 'quit on any key');
  addOutputOptions(command, PICTURE_FORMATS).addHelpText('after', EXAMPLES).action(run);
}

async function run(options: FireCommandOptions): Promise<void> {
  const format = formatOf(options, PICTURE_FORMATS);
  const { sceneFor, ...subject } = await fuelOf(options);
  await withTarget({ ...subject, format, moves: true, fileCells: FILE_CELLS }, options, (target) => {
    const { screensaver } = options;
    return present(sceneFor(settingsOf(options), target), target, {
      mouse: screensaver ? 'none' : 'drags',
      quitsOnAnyKey: screensaver,
    });
  });
}

function settingsOf(options: FireCommandOptions): FireSettings {
  const { style, intensity, decay, reseed, wind, speed, palette, paletteSize, background } = options;
  return { seed: seedOf(options), style, intensity, decay, reseed, wind, speed, palette, paletteSize, background };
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

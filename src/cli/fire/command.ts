import { Option, type Command } from 'commander';
import { DEFAULT_CONTROLS, FIRE_RANGES, SHAPE_NAMES, SPEED_RANGE, STYLE_NAMES } from '../../core/fire/index.js';
import { DISPLAYS } from '../../encode/displays/index.js';
import { InputError, TRANSPARENT, type Size } from '../../index.js';
import { fadeEnvelope } from '../../scenes/envelope.js';
import type { FireSettings } from '../../scenes/fire.js';
import { color } from '../color-value.js';
import { addMapOptions } from '../map-options.js';
import {
  PICTURE_FORMATS,
  addOutputOptions,
  formatOf,
  seedOf,
  type Format,
  type OutputOptions,
} from '../output-options.js';
import { paletteOption } from '../palette-option.js';
import { present } from '../present.js';
import { isImage, isVideo, withTarget } from '../target.js';
import { decimal, oneOf, takingColors, whole } from '../values.js';
import { SCENE_NAMES, loadContent, type ContentOptions } from './content.js';

interface FireCommandOptions extends OutputOptions, ContentOptions, Omit<FireSettings, 'source' | 'walls'> {
  screensaver?: boolean;
}

const SOURCE_OPTIONS = ['shape', 'mask', 'banner'];
const CONTENT_OPTIONS = ['scene', 'map', ...SOURCE_OPTIONS];
/** Only one thing burns. Words burn too, unless they have a room to stand over. */
const contentOption = (flags: string, description: string) =>
  new Option(flags, description).conflicts(CONTENT_OPTIONS.filter((name) => !flags.includes(`--${name}`)));

const FILE_CELLS = { width: 80, height: 24 };
const INLINE_ROWS = 8;
/** The pixels of an image whose size is not given. A GIF stays under 3 MB. */
const IMAGE_PIXELS = { gif: 80_000, png: 960 * 540, video: 1280 * 720, sheet: 40_000 };

const EXAMPLES = `
Keys: arrows intensity and wind, c colours, s style, g graphics, space pause, q quit.
Drag the mouse to paint fire. In a scene or map, n goes to the next scene, and the
right button builds and removes walls.

Examples:
  fire2d fire --height 40
  fire2d fire --inline --duration 3s
  echo prod-db-01 | fire2d fire --banner - --frames 1
  fire2d fire --scene fireplace
  fire2d fire --scene candles --text Welcome
  fire2d fire --shape campfire --wind 0.3
  fire2d fire --text HELLO --palette blue -o hello.gif
  fire2d fire --shape campfire --sheet 8 -o campfire.png
  fire2d fire --seed 7 --duration 10 > fire.ans`;

export function define(command: Command): void {
  const { intensity, decay, wind } = DEFAULT_CONTROLS;
  command
    .optionsGroup('Fire:')
    .option(
      '--style <name>',
      `how the flames look: ${STYLE_NAMES.join(', ')} (default: fluid, or flame for small fires)`,
      oneOf(STYLE_NAMES),
    )
    .option('--intensity <0..1>', 'how fiercely the fire burns', decimal(...FIRE_RANGES.intensity), intensity)
    .option(
      '--decay <0..10>',
      'how fast the flames cool; higher makes them shorter',
      decimal(...FIRE_RANGES.decay),
      decay,
    )
    .option('--reseed <frames>', 'how long each flame lasts; higher stretches the flames', whole(...FIRE_RANGES.reseed))
    .option('--wind <-1..1>', 'lean the flames left (negative) or right', decimal(...FIRE_RANGES.wind), wind)
    .addOption(paletteOption())
    .option('--palette-size <n>', 'number of shades; fewer gives bands of colour', whole(...FIRE_RANGES.paletteSize))
    .option(
      '--background <colour>',
      'the colour behind the flames, or transparent',
      takingColors(background, ['transparent']),
    )
    .option('--speed <factor>', 'how fast the flames move (default: 1)', decimal(...SPEED_RANGE))
    .optionsGroup('What burns:')
    .addOption(
      contentOption('-s, --scene <name>', `a ready-made scene: ${SCENE_NAMES.join(', ')}`)
        .argParser(oneOf(SCENE_NAMES))
        .conflicts('background'),
    )
    .addOption(contentOption('-m, --map <file>', 'a map seen from the side, in which ^ burns').conflicts('background'))
    .addOption(
      new Option('-t, --text <text>', 'burn words, or show them over a scene or map; - reads standard input').conflicts(
        SOURCE_OPTIONS,
      ),
    )
    .option('--font <file|name>', 'a TrueType or OpenType font for --text')
    .addOption(contentOption('--shape <name>', `burn a shape: ${SHAPE_NAMES.join(', ')}`).argParser(oneOf(SHAPE_NAMES)))
    .addOption(contentOption('--mask <file>', 'burn the shape of ASCII art or a PNG'))
    .addOption(
      contentOption('-b, --banner <file>', 'show a text file with fire rising from it; - reads standard input'),
    );
  addOutputOptions(command, PICTURE_FORMATS).option('--screensaver', 'quit on any key');
  addMapOptions(command).addHelpText('after', EXAMPLES).action(run);
}

async function run(options: FireCommandOptions, command: Command): Promise<void> {
  const format = formatOf(options, PICTURE_FORMATS);
  const { banner, graphics = 'auto', screensaver, inline, sheet } = options;
  if (banner !== undefined && isImage(format)) {
    throw new InputError(`a ${format} cannot show a banner's characters; use --mask for their shape, or write a .cast`);
  }
  if (
    banner !== undefined &&
    graphics !== 'auto' &&
    DISPLAYS[graphics].hasPixels &&
    command.getOptionValueSource('graphics') === 'cli'
  ) {
    throw new InputError(`--graphics ${graphics} cannot show a banner's characters; drop it, or use --mask`);
  }
  if (format === 'mp4' && options.background === TRANSPARENT) {
    throw new InputError('an mp4 cannot be transparent; write a .webm, or drop --background');
  }
  const { sceneFor, aspect, ...content } = await loadContent(options);
  const subject = { fileCells: fileCellsOf(format, options, aspect), inlineRows: INLINE_ROWS, ...content };
  const isRoom = (options.scene ?? options.map) !== undefined;
  const background = options.background ?? ((inline ?? sheet ?? banner) && !isRoom ? TRANSPARENT : undefined);
  await withTarget(
    {
      ...subject,
      format,
      moves: true,
      needsKeys: screensaver,
      isTransparent: background === TRANSPARENT,
      hasDarkTints: isRoom,
    },
    options,
    (target) => {
      const { frames, fps } = target.timing;
      const envelope = target.request.place === 'inline' && frames < Infinity ? fadeEnvelope(frames / fps) : undefined;
      return present(sceneFor({ ...settingsOf(options), background, envelope }, target), target, {
        mouse: screensaver ? 'none' : 'drags',
        quitsOnAnyKey: screensaver,
      });
    },
  );
}

function fileCellsOf(format: Format, { width, height, scale, sheet }: OutputOptions, aspect = 16 / 9): Size {
  if (!isImage(format) || (width ?? height ?? scale)) return FILE_CELLS;
  const pixels = IMAGE_PIXELS[sheet ? 'sheet' : isVideo(format) ? 'video' : (format as 'gif' | 'png')];
  return { width: 2 * Math.round(Math.sqrt(pixels * aspect) / 2), height: Math.round(Math.sqrt(pixels / aspect) / 2) };
}

function settingsOf(options: FireCommandOptions): FireSettings {
  const { style, intensity, decay, reseed, wind, speed, palette, paletteSize } = options;
  return { seed: seedOf(options), style, intensity, decay, reseed, wind, speed, palette, paletteSize };
}

const background = (text: string): number => (/^(transparent|none)$/i.test(text.trim()) ? TRANSPARENT : color(text));

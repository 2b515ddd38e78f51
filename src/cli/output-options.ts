import { Option, type Command } from 'commander';
import path from 'node:path';
import { quoted } from '../core/errors.js';
import { COLOR_MODES } from '../core/raster/index.js';
import { MAX_TOLERANCE } from '../encode/ansi/swar-color.js';
import { DISPLAY_NAMES, type DisplayName } from '../encode/displays/index.js';
import { InputError, type ColorMode, type Size } from '../index.js';
import { decimal, duration, oneOf, size, whole } from './values.js';

export type Format = 'ansi' | 'cast' | 'gif' | 'png' | 'mp4' | 'webm' | 'text' | 'json' | 'svg' | 'mask' | 'uvtt';

export const PICTURE_FORMATS: Format[] = ['ansi', 'cast', 'gif', 'png', 'mp4', 'webm'];
export const MAX_CELLS = { width: 4096, height: 2048 };

export interface OutputOptions {
  width?: number;
  height?: number;
  size?: Size;
  graphics?: DisplayName | 'auto';
  fps?: number;
  frames?: number;
  duration?: number;
  seed?: number;
  color: ColorMode | 'auto';
  tolerance?: number;
  output?: string;
  format?: Format;
  scale?: number;
  loop?: boolean;
  sheet?: number;
  inline?: boolean;
}

export const colorOption = (): Option =>
  new Option('--color <mode>', `colour depth: auto, ${COLOR_MODES.join(', ')}`)
    .argParser(oneOf(['auto', ...COLOR_MODES], '; a hue goes in --palette or --light-color'))
    .default('auto');

/** The options that `fire` and `light` share. */
export function addOutputOptions(command: Command, formats: Format[]): Command {
  return command
    .optionsGroup('Output:')
    .option('-W, --width <columns>', 'width in text cells', whole(1, MAX_CELLS.width))
    .option('-H, --height <rows>', 'height in text cells', whole(1, MAX_CELLS.height))
    .addOption(
      new Option('--size <WxH>', 'size in pixels, for an image, kitty or sixel')
        .argParser(size)
        .conflicts(['width', 'height']),
    )
    .addOption(
      new Option(
        '-g, --graphics <name>',
        `how to draw in the terminal: ${DISPLAY_NAMES.join(', ')}, or auto for the sharpest (default: blocks)`,
      )
        .argParser(oneOf(['auto', ...DISPLAY_NAMES]))
        .env('FIRE2D_GRAPHICS'),
    )
    .option('--fps <n>', 'frames per second (default: 30)', decimal(0.1, 240))
    .addOption(
      new Option('-n, --frames <n>', 'stop after this many frames').argParser(whole(1, 1e8)).conflicts('duration'),
    )
    .option('-d, --duration <time>', 'stop after this long: 3s, 500ms, 2m', duration)
    .option('-i, --inline', 'draw in a few rows under the prompt')
    .option('--seed <n>', 'the same seed and options give the same output', whole(0, 2 ** 32 - 1))
    .addOption(colorOption())
    .option(
      '--tolerance <n>',
      'colour error allowed; higher makes the output smaller, and 0 is exact',
      whole(0, MAX_TOLERANCE),
    )
    .option('-o, --output <file>', 'write to a file; its extension sets the format')
    .option('-f, --format <name>', `output format: ${formats.join(', ')}`, oneOf(formats))
    .option('--scale <n>', 'enlarge each pixel of an image or video n times', whole(1, 64))
    .option('--sheet <columns>', 'write the frames as one PNG sprite sheet', whole(1, 4096))
    .option('--loop', 'let the last frame flow into the first (default for gif and --sheet)')
    .option('--no-loop', 'make a gif that plays once');
}

const BY_EXTENSION: Partial<Record<string, Format>> = { ans: 'ansi', txt: 'text', dd2vtt: 'uvtt', df2vtt: 'uvtt' };

export function formatOf({ format, output, sheet }: OutputOptions, formats: Format[]): Format {
  if (output === '') throw new InputError('-o is empty; give it a file name');
  const extension = path
    .extname(output ?? '')
    .slice(1)
    .toLowerCase();
  const implied = formats.find((name) => name === (BY_EXTENSION[extension] ?? extension));
  const chosen = format ?? implied ?? (['', 'txt'].includes(extension) ? (sheet ? 'png' : 'ansi') : undefined);
  if (sheet && chosen && chosen !== 'png') throw new InputError('--sheet makes a PNG; end -o in .png');
  if (chosen) return chosen;
  const known = formats
    .filter((name) => name !== 'mask')
    .map((name) => `.${name.replace('ansi', 'ans').replace('text', 'txt')}`)
    .join(', ');
  throw new InputError(`cannot tell the format of ${quoted(output!)}; end it in one of ${known}, or add --format`);
}

export const seedOf = ({ seed }: { seed?: number }): number => seed ?? Math.floor(Math.random() * 2 ** 32);

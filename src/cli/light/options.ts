import { Option, type Command } from 'commander';
import { LIMITS } from '../../core/maps/index.js';
import { ALGORITHM_NAMES, MAX_RAYS } from '../../core/visibility/index.js';
import type { MemberId } from '../../index.js';
import type { LightSettings } from '../../scenes/light/scene.js';
import { color } from '../color-value.js';
import { addMapOptions, type MapOptions } from '../map-options.js';
import { PICTURE_FORMATS, addOutputOptions, type Format, type OutputOptions } from '../output-options.js';
import { decimal, oneOf, repeated, takingColors, whole } from '../values.js';
import { NEW_PATH, memberId, partingPaths, spotFor, waypoints, type Spot } from './spot.js';

// prettier-ignore
const IN_SEQUENCE = {
  at: 'member', viewer: 'member', path: 'member', 'light-color': 'lightColor', range: 'range', direction: 'direction',
  fov: 'fov', darkvision: 'darkvision', softness: 'softness', torch: 'torch', 'no-torch': 'no-torch',
} as const;

/** As they were typed. Angles are in degrees. */
export interface LightOptions
  extends
    OutputOptions,
    MapOptions,
    Partial<Pick<LightSettings, 'algorithm' | 'rays' | 'showRays' | 'ruler' | 'unlit' | 'markers'>> {
  /** The members and their values, in the order of the line. */
  sequence?: (typeof IN_SEQUENCE)[keyof typeof IN_SEQUENCE][];
  at?: Spot[];
  mapLights?: boolean;
  lightColor?: number[];
  range?: number[];
  direction?: number[];
  fov?: number[];
  softness?: number;
  torch?: boolean;
  interactive?: boolean;
  watch?: boolean;
  path?: Spot[][];
  viewer?: Spot[];
  darkvision?: number[];
  state?: string;
  remove?: MemberId[];
  undo?: boolean;
  crop?: boolean;
  speed?: number;
  fog?: boolean;
  open?: Spot[];
  close?: Spot[];
  /** A file, or false for none. */
  art?: string | false;
  ambient?: number;
  exposure?: boolean;
  cover?: boolean;
}

export const LIGHT_FORMATS: Format[] = [...PICTURE_FORMATS, 'text', 'svg', 'json', 'mask', 'uvtt'];

/** Those that change a saved game. */
// prettier-ignore
export const TURN_OPTIONS = [
  'at', 'viewer', 'path', 'remove', 'open', 'close', 'range', 'darkvision', 'direction', 'fov', 'lightColor', 'softness',
  'torch', 'interactive',
] satisfies (keyof LightOptions)[];

const EXAMPLES = `
--light-color, --range, --direction and --fov apply to all lights when given once,
and to the lights in order when given once for each.

Examples:
  fire2d light --at 10,5
  fire2d light --at 10,5 --format json
  fire2d light --at 10,5 --at 30,14 --range 12 --torch
  fire2d light --interactive
  fire2d light --path 10,5 30,14 --fov 70 -o walk.gif
  fire2d light --path 10,5 30,14 --range 8 --fog -o seen.png
  fire2d light --state game.json --at Ann=10,5 --range 8 --path Ann=20,5 --crop -o turn.png
  fire2d light --cover --range 8 --ruler`;

export function addLightOptions(command: Command): Command {
  const parseOptions = command.parseOptions.bind(command);
  command.parseOptions = (args) => parseOptions(partingPaths(args));
  const sequence: LightOptions['sequence'] = [];
  command.setOptionValue('sequence', sequence);
  for (const [flag, name] of Object.entries(IN_SEQUENCE)) {
    command.on(`option:${flag}`, (value) => (flag !== 'path' || value === NEW_PATH) && sequence.push(name));
  }
  command
    .optionsGroup('Light:')
    .option('-m, --map <file>', 'the map, or - for standard input (default: a built-in level)')
    .option(
      '-a, --at <[name=]x,y>',
      'place a light at a column and row, counted from 0, or at an exact point such as 10.0,5.5; repeatable',
      repeated(spotFor('--at', true)),
    )
    .option('--map-lights', "keep the map's own lights as well as those of --at")
    .option('--light-color <colour>', "the light's colour, as a CSS name or hex digits", repeated(takingColors(color)))
    .option(
      '-r, --range <cells>',
      'how far the light reaches; 0 puts it out (default: no limit)',
      repeated(decimal(0, LIMITS.coordinate, 'a number of cells')),
    )
    .option('--direction <degrees>', 'where the beam points: 0 is right, 90 is down', repeated(decimal(-360, 360)))
    .option(
      '--fov <degrees>',
      'the full width of the beam (default: 360, or 90 with a direction)',
      repeated(decimal(0.001, 360)),
    )
    .option('--softness <cells>', 'soften shadows, as a lamp of this radius would', decimal(0, 1e6))
    .option('--torch', 'make the lights flicker')
    .option('--no-torch', 'make the lights steady again')
    .option(
      '--algorithm <name>',
      `visibility algorithm: ${ALGORITHM_NAMES.join(', ')} (default: exact)`,
      oneOf(ALGORITHM_NAMES),
    )
    .option('--rays <n>', 'approximate the light with this many rays (360 with --algorithm rays)', whole(1, MAX_RAYS))
    .option('--show-rays', 'draw a line to each corner of the lit area')
    .addOption(
      new Option('--interactive', 'move the light with the mouse or the arrow keys; ? lists the other keys').conflicts(
        'path',
      ),
    )
    .option('--watch', 'redraw when the map is saved')
    .option('--path <[name=]x,y...>', 'walk a light or a party member through these points; repeatable', waypoints)
    .option('--speed <cells>', 'walking speed, in cells per second', decimal(1e-6, 1e9))
    .optionsGroup('For the players:')
    .option('--fog', 'show only what the party (--at, --path and --viewer) has seen')
    .option(
      '--viewer <[name=]x,y>',
      'add a party member who carries no light; repeatable',
      repeated(spotFor('--viewer', true)),
    )
    .option(
      '--darkvision <cells>',
      'how far viewers see with no light (default: 0)',
      repeated(decimal(0, LIMITS.coordinate, 'a number of cells')),
    )
    .addOption(
      new Option('--state <file>', 'load and save the party, the doors and the explored area in this file').conflicts(
        'watch',
      ),
    )
    .option('--remove <name>', 'take a member out of the party, by name or number; repeatable', repeated(memberId))
    .addOption(new Option('--undo', 'take back the last turn').conflicts(TURN_OPTIONS))
    .option('--no-fog', "the game master's view of the game: the whole map, the party and what is explored")
    .addOption(new Option('--crop', 'show only the part of the map that is known').conflicts('interactive'))
    .option('--no-markers', 'hide the route and the dots that mark lights')
    .option('--open <x,y>', 'open the door there; repeatable', repeated(spotFor('--open')))
    .option('--close <x,y>', 'close the door there; repeatable', repeated(spotFor('--close')))
    .option('--art <file>', "a PNG, WebP or JPEG under the light (default: the map's own)")
    .option('--no-art', 'draw plain floor and walls')
    .option('--ambient <light>', 'light that reaches everywhere: 0 to 1, or a colour', takingColors(ambient))
    .optionsGroup('For the designer:')
    .addOption(
      new Option('--exposure', 'colour each floor cell by how much of the map is visible from it').conflicts([
        'fog',
        'cover',
        'unlit',
        'at',
        'path',
        'interactive',
        'torch',
        'fov',
        'direction',
      ]),
    )
    .addOption(
      new Option('--cover', 'add lights until every floor cell is lit, using few').conflicts([
        'fog',
        'path',
        'fov',
        'direction',
      ]),
    )
    .addOption(new Option('--unlit', 'mark the floor that no light reaches').conflicts('fog'))
    .option('--ruler', 'number the columns and rows, for --at');
  return addMapOptions(addOutputOptions(command, LIGHT_FORMATS)).addHelpText('after', EXAMPLES);
}

function ambient(text: string): number {
  const share = /^\s*([01]|\d*\.\d+)\s*$/.test(text) ? decimal(0, 1)(text) : undefined;
  return share === undefined ? color(text) : 0x010101 * Math.round(255 * share);
}

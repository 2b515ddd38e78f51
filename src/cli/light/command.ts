import { Option, type Command } from 'commander';
import type { Size } from '../../core/geometry/index.js';
import { LIMITS } from '../../core/maps/index.js';
import { clamp } from '../../core/math.js';
import { ALGORITHM_NAMES, MOST_RAYS } from '../../core/visibility/index.js';
import { Camera, InputError, type AlgorithmName } from '../../index.js';
import { reasonOf } from '../../runtime/files.js';
import type { Controls } from '../../runtime/live.js';
import { isLive } from '../../runtime/view.js';
import { Watcher } from '../../runtime/watch.js';
import { LightExplorer } from '../../scenes/light/explorer.js';
import { Margins } from '../../scenes/light/margins.js';
import { LightScene, type LightSettings } from '../../scenes/light/scene.js';
import { color } from '../color-value.js';
import { addMapOptions } from '../map-options.js';
import { complain } from '../messages.js';
import {
  MOST_CELLS,
  PICTURE_FORMATS,
  addOutputOptions,
  formatOf,
  seedOf,
  type Format,
  type OutputOptions,
} from '../output-options.js';
import { present, presentDocument } from '../present.js';
import { isOneFrame, loops, secondsOf, showsOnTerminal, withTarget, type Subject } from '../target.js';
import { decimal, oneOf, repeated, whole } from '../values.js';
import { describe } from './document.js';
import { loadLevel, type LevelOptions, type LoadedLevel } from './level.js';
import { spot, waypoints } from './spot.js';

interface LightCommandOptions extends OutputOptions, LevelOptions, Partial<LightSettings> {
  watch?: boolean;
}

const FORMATS: Format[] = [...PICTURE_FORMATS, 'text', 'svg', 'json', 'mask'];
/** The most cells that a picture takes when nothing else sets its size. */
const FILE_CELLS: Partial<Record<Format, Size>> = {
  png: { width: 960, height: 400 },
  gif: { width: 480, height: 200 },
  mp4: { width: 1280, height: 360 },
  webm: { width: 1280, height: 360 },
};
const ART_SIDES = [960, 2560] as const;
const TEXT_CELLS = { width: 80, height: 40 };
/** Light is all smooth ramps that stand still, where a larger error would show as stains. */
const TOLERANCE = 2;
const INLINE_ROWS = 16;
const INTERACTIVE_FPS = 60;
/** Tests of a ray against a wall in one polygon. Past this, the keys would stop answering. */
const MOST_LIVE_TESTS = 1e8;

const EXAMPLES = `
--light-color, --range, --direction and --fov apply to all lights when given once,
and to the lights in order when given once for each.

Examples:
  fire2d light --map examples/level.txt --at 10,5
  fire2d light --map examples/level.txt --at 10,5 --format json
  fire2d light --at 10,5 --at 30,14 --range 12 --torch
  fire2d light --map examples/level.txt --interactive --watch
  fire2d light --path 10,5 30,14 --fov 70 -o walk.gif
  fire2d light --path 10,5 30,14 --range 8 --fog -o seen.png
  fire2d light --cover --range 8 --ruler`;

export function define(command: Command): void {
  command
    .optionsGroup('Light:')
    .option('-m, --map <file>', 'the map, or - for standard input (default: a built-in level)');
  addMapOptions(command)
    .option('-a, --at <x,y>', 'a light at a cell, or at an exact point such as 10.0,5.5; repeats', repeated(spot))
    .option('--map-lights', "keep the map's own lights beside those of --at")
    .option('--light-color <colour>', 'a name or hex', repeated(color))
    .option(
      '-r, --range <cells>',
      'how far it reaches (default: no limit)',
      repeated(decimal(1e-6, LIMITS.coordinate, 'a number of cells')),
    )
    .option('--direction <degrees>', 'where it points: 0 is right, 90 is down', repeated(decimal(-360, 360)))
    .option(
      '--fov <degrees>',
      'its field of view (default: 360, or 90 with a direction)',
      repeated(decimal(0.001, 360)),
    )
    .option('--softness <cells>', "the light's radius, which blurs shadows", decimal(0, 1e6))
    .option('--torch', 'make each light a live fire')
    .option('--algorithm <name>', `${ALGORITHM_NAMES.join(', ')} (default: exact)`, oneOf(ALGORITHM_NAMES))
    .option('--rays <n>', 'how many rays the rays algorithm casts (default: 360)', whole(1, MOST_RAYS))
    .option('--show-rays', 'draw the rays')
    .addOption(
      new Option('--interactive', 'move the light with the mouse or the arrow keys; ? lists the other keys').conflicts(
        'path',
      ),
    )
    .option('--watch', 'redraw when the map is saved')
    .option('--path <x,y...>', 'walk a light along waypoints', waypoints)
    .option('--speed <cells>', 'cells a second along the path', decimal(1e-6, 1e9))
    .optionsGroup('For the players:')
    .option('--fog', 'show only what the lights of --at, --path or the hand see')
    .option('--open <x,y>', 'open the nearest door; repeats', repeated(spot))
    .option('--close <x,y>', 'close the nearest door; repeats', repeated(spot))
    .option('--art <file>', "a PNG, WebP or JPEG under the light (default: the map's own)")
    .option('--no-art', 'draw plain floor and walls')
    .option('--ambient <light>', 'the light everywhere: 0 to 1, or a colour', ambient)
    .optionsGroup('For the designer:')
    .addOption(
      new Option('--exposure', 'colour each floor cell by the area that it sees').conflicts([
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
      new Option('--cover', 'add as few lights as will light every floor cell').conflicts([
        'fog',
        'path',
        'fov',
        'direction',
      ]),
    )
    .addOption(new Option('--unlit', 'mark the floor that no light reaches').conflicts('fog'))
    .option('--ruler', 'number the columns and rows, for --at');
  addOutputOptions(command, FORMATS).addHelpText('after', EXAMPLES).action(run);
}

function ambient(text: string): number {
  const share = /^\s*([01]|\d*\.\d+)\s*$/.test(text) ? decimal(0, 1)(text) : undefined;
  return share === undefined ? color(text) : 0x010101 * Math.round(255 * share);
}

async function run(given: LightCommandOptions): Promise<void> {
  const asked = formatOf(given, FORMATS);
  const isMask = asked === 'mask';
  const format = isMask ? 'png' : asked;
  const options: LightCommandOptions = isMask ? { ...given, fog: true } : given;
  const isOnTerminal = showsOnTerminal(format, options);
  const { rays, showRays, ruler, unlit, cover, exposure, fog } = options;
  const hasLegend = unlit ?? exposure;
  const settings = {
    algorithm: algorithmOf(options),
    seed: seedOf(options),
    rays,
    showRays,
    ruler,
    unlit,
    cover,
    hasLegend,
    isMask,
  };
  refuseMismatches(options, asked, settings.algorithm);
  const seconds = secondsOf(options);
  const isPicture = PICTURE_FORMATS.includes(format);
  // What fog has lifted from stays seen, so a walk under it does not come round to where it began.
  const repeats = !fog && (loops(format, options) || (isOnTerminal && seconds === undefined));
  const purpose = { seconds, repeats, showsArt: isPicture, isStill: !isPicture || isOneFrame(format, options) };
  const watcher = new Watcher();
  if (options.watch) watcher.add(options.map!);
  const load = async () => {
    const level = await loadLevel(options, purpose);
    if (options.watch) for (const name of level.inputs) watcher.add(name);
    return level;
  };

  const show = async (level: LoadedLevel) => {
    if (!isPicture) return presentDocument(describe(level, format, settings), options.output, level.inputs);
    await withTarget(subjectOf(level, format, options, settings), options, (target) => {
      const limited = { ...settings, mostTests: isLive(target.request.place) ? MOST_LIVE_TESTS : undefined };
      const scene = options.interactive
        ? new LightExplorer(level, limited, () => performance.now())
        : new LightScene(level, limited);
      const follow: Controls['follow'] = (change) =>
        watcher.follow(() =>
          load().then(
            (saved) => change(() => scene.reload(saved)),
            (error) => change(() => (scene.notice = reasonOf(error))),
          ),
        );
      return present(scene, target, {
        mouse: options.interactive ? 'moves' : 'none',
        follow: options.watch ? follow : undefined,
      });
    });
  };
  await show(await load());
  if (options.watch && !isOnTerminal) watcher.follow(() => load().then(show).catch(complain));
}

function algorithmOf({ algorithm, rays, interactive }: LightCommandOptions): AlgorithmName {
  if (rays === undefined || interactive || (algorithm ?? 'rays') === 'rays') {
    return algorithm ?? (rays ? 'rays' : 'exact');
  }
  throw new InputError(`--rays does nothing for ${algorithm}; use --algorithm rays`);
}

function refuseMismatches(options: LightCommandOptions, format: Format, algorithm: AlgorithmName): void {
  const { exposure, cover, fog, unlit, ruler, range = [] } = options;
  const isPicture = PICTURE_FORMATS.includes(format);
  const mismatches: [unknown, string][] = [
    [
      options.interactive && !showsOnTerminal(format, options),
      '--interactive needs a terminal; use --path to record a moving light',
    ],
    [options.watch && (options.map ?? '-') === '-', '--watch needs a file to watch; add --map FILE'],
    [options.speed && !options.path, '--speed is the pace of a walk; add --path'],
    [options.torch && !isPicture, `${format} holds one moment; drop --torch, or record a .gif, .cast or .ans`],
    [ruler && !isPicture, `${format} has no room for --ruler; drop it, or write a .png`],
    [options.art && !isPicture && format !== 'mask', `${format} shows no art; drop --art, or write a .png`],
    [exposure && !isPicture && format !== 'json', `${format} cannot hold --exposure; use json, or write a .png`],
    [fog && (cover || unlit), 'a mask shows what viewers see; drop --cover and --unlit'],
    [fog && algorithm !== 'exact', 'fog is always exact; drop --algorithm and --rays'],
    [(exposure || cover) && range.length > 1, '--exposure and --cover take one --range; give it once'],
    [
      format === 'text' && algorithm !== 'exact',
      '--format text is always exact; drop --algorithm and --rays, or use json',
    ],
  ];
  for (const [applies, message] of mismatches) if (applies) throw new InputError(message);
}

function subjectOf(level: LoadedLevel, format: Format, options: LightCommandOptions, settings: LightSettings): Subject {
  const { map, walking, inputs, art } = level;
  return {
    format,
    inputs,
    moves: options.torch ?? walking !== undefined,
    stays: options.interactive ?? options.watch,
    fps: options.interactive ? INTERACTIVE_FPS : undefined,
    seconds: walking && (walking.walk.route.length / walking.speed || 1),
    tolerance: TOLERANCE,
    inlineRows: INLINE_ROWS,
    fileCells: (options.width ?? options.height) ? MOST_CELLS : fileCellsOf(format, art),
    extentIn(room, lettering) {
      const margins = new Margins(map, settings, { ...lettering, ...room });
      return margins.around(Camera.extentOf(map, margins.inside(room)));
    },
  };
}

/** A PNG of art has the art's own pixels, within limits. */
function fileCellsOf(format: Format, art: Size | undefined): Size {
  if (!art || format !== 'png') return FILE_CELLS[format] ?? TEXT_CELLS;
  const side = clamp(Math.max(art.width, art.height), ...ART_SIDES);
  return { width: side, height: Math.ceil(side / 2) };
}

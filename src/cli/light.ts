import { Option, type Command } from 'commander';
import { InputError } from '../core/errors.js';
import { ALGORITHM_NAMES, type AlgorithmName } from '../core/visibility/algorithms/index.js';
import { MOST_RAYS } from '../core/visibility/algorithms/rays.js';
import { LIMITS, checkGridSize } from '../core/maps/map.js';
import type { Size } from '../core/math.js';
import { toJson, toText } from '../encode/light-report.js';
import { toSvg } from '../encode/svg.js';
import { reasonOf } from '../runtime/files.js';
import { isLive } from '../runtime/view.js';
import { Watcher } from '../runtime/watch.js';
import type { Controls } from '../runtime/live.js';
import { Camera } from '../core/lighting/camera.js';
import { LightExplorer } from '../scenes/light/explorer.js';
import { LightScene, type Level, type LightSettings } from '../scenes/light/scene.js';
import { color } from './color-value.js';
import { loadLevel, spot, waypoints, type LevelOptions, type LoadedLevel } from './level.js';
import {
  MOST_CELLS,
  PICTURE_FORMATS,
  addOutputOptions,
  formatOf,
  seedOf,
  type Format,
  type OutputOptions,
} from './output-options.js';
import { addMapOptions } from './map-file.js';
import { complain } from './messages.js';
import { present, presentDocument } from './present.js';
import { loops, secondsOf, showsOnTerminal, withTarget, type Subject } from './target.js';
import { decimal, oneOf, repeated, whole } from './values.js';

interface LightCommandOptions extends OutputOptions, LevelOptions, Partial<LightSettings> {
  interactive?: boolean;
  watch?: boolean;
}

const FORMATS: Format[] = [...PICTURE_FORMATS, 'text', 'svg', 'json'];
/** The most cells that a picture takes when nothing else sets its size. */
const FILE_CELLS: Partial<Record<Format, Size>> = {
  png: { width: 960, height: 400 },
  gif: { width: 480, height: 200 },
  mp4: { width: 1280, height: 360 },
  webm: { width: 1280, height: 360 },
};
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
  fire2d light --path 10,5 30,14 --fov 70 -o walk.gif`;

export function define(command: Command): void {
  command
    .optionsGroup('Light:')
    .option('-m, --map <file>', 'the map, or - for standard input (default: a built-in level)');
  addMapOptions(command)
    .option('-a, --at <x,y>', 'a light at a cell, or at an exact point such as 10.0,5.5; repeats', repeated(spot))
    .option('--map-lights', "keep the map's own lights beside those of --at")
    .option('--light-color <colour>', 'a name or hex', repeated(color))
    .option('-r, --range <cells>', 'how far it reaches (default: no limit)', repeated(decimal(1e-6, LIMITS.coordinate)))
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
    .option('--speed <cells>', 'cells a second along the path', decimal(1e-6, 1e9));
  addOutputOptions(command, FORMATS).addHelpText('after', EXAMPLES).action(run);
}

async function run(options: LightCommandOptions): Promise<void> {
  const format = formatOf(options, FORMATS);
  const isOnTerminal = showsOnTerminal(format, options);
  const { rays, showRays } = options;
  const settings = { algorithm: algorithmOf(options), seed: seedOf(options), rays, showRays };
  refuseMismatches(options, format, settings.algorithm);
  const seconds = secondsOf(options);
  const watcher = new Watcher();
  if (options.watch) watcher.add(options.map!);
  const load = async () => {
    const level = await loadLevel(options, {
      seconds,
      repeats: loops(format, options) || (isOnTerminal && seconds === undefined),
    });
    if (options.watch) for (const name of level.inputs) watcher.add(name);
    return level;
  };

  const show = async (level: LoadedLevel) => {
    if (!PICTURE_FORMATS.includes(format)) {
      return presentDocument(describe(level, format, settings), options.output, level.inputs);
    }
    await withTarget(subjectOf(level, format, options), options, (target) => {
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
  const moving = options.path ? '--path' : options.torch && '--torch';
  const mismatches: [unknown, string][] = [
    [
      options.interactive && !showsOnTerminal(format, options),
      '--interactive needs a terminal; use --path to record a moving light',
    ],
    [options.watch && (options.map ?? '-') === '-', '--watch needs a file to watch; add --map FILE'],
    [options.speed && !options.path, '--speed is the pace of a walk; add --path'],
    [
      moving && !PICTURE_FORMATS.includes(format),
      `${format} holds one moment; drop ${moving}, or record a .gif, .cast or .ans`,
    ],
    [
      format === 'text' && algorithm !== 'exact',
      '--format text is always exact; drop --algorithm and --rays, or use json',
    ],
  ];
  for (const [applies, message] of mismatches) if (applies) throw new InputError(message);
}

function describe({ map, visibility, lights }: Level, format: Format, { algorithm, rays }: LightSettings): Uint8Array {
  if (format === 'text') {
    checkGridSize(Math.ceil(map.width), Math.ceil(map.height));
    return toText(
      map,
      lights.map((light) => ({ ...light, cells: visibility.visibleCells(light.x, light.y, light) })),
    );
  }
  const traced = lights.map((light) => ({
    ...light,
    polygon: visibility.polygon(light.x, light.y, { ...light, algorithm, rays }),
  }));
  return Buffer.from(format === 'svg' ? toSvg(visibility.world, traced) : toJson(map, traced));
}

function subjectOf({ map, walk, inputs }: LoadedLevel, format: Format, options: LightCommandOptions): Subject {
  return {
    format,
    inputs,
    moves: options.torch ?? walk !== undefined,
    stays: options.interactive ?? options.watch,
    fps: options.interactive ? INTERACTIVE_FPS : undefined,
    seconds: walk?.seconds,
    tolerance: TOLERANCE,
    inlineRows: INLINE_ROWS,
    fileCells: (options.width ?? options.height) ? MOST_CELLS : (FILE_CELLS[format] ?? TEXT_CELLS),
    extentIn: (room) => Camera.extentOf(map, room),
  };
}

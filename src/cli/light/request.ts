import { InputError, type AlgorithmName } from '../../index.js';
import type { LightSettings } from '../../scenes/light/scene.js';
import { PICTURE_FORMATS, formatOf, seedOf, type Format } from '../output-options.js';
import { isOneFrame, loops, secondsOf, showsOnTerminal } from '../target.js';
import type { LevelPlan } from './level.js';
import { LIGHT_FORMATS, TURN_OPTIONS, type LightOptions } from './options.js';
import { mentionsOf, valuesOf } from './values.js';

/** The validated request. Later code reads only this, apart from the output options. */
export interface LightRequest {
  format: Format;
  plan: LevelPlan;
  settings: LightSettings;
}

export function requestOf(given: LightOptions): LightRequest {
  const asked = formatOf(given, LIGHT_FORMATS);
  const isMask = asked === 'mask';
  const format = isMask ? 'png' : asked;
  const isForPlayers =
    isMask || [given.viewer, given.darkvision, given.state, given.crop].some((value) => value !== undefined);
  const options: LightOptions = isForPlayers ? { ...given, fog: true } : given;
  const isOverview = given.fog === false && isForPlayers;
  if (isOverview) refuseChanges(given, asked);
  const { rays, showRays, ruler, unlit, exposure } = options;
  const algorithm = algorithmOf(options);
  refuseMismatches(options, asked, algorithm);
  const settings = {
    algorithm,
    rays,
    showRays,
    ruler,
    unlit,
    hasLegend: unlit ?? exposure,
    isMask,
    markers: options.markers,
    seed: seedOf(options),
  };
  return { format, settings, plan: { ...planOf(options, format), isOverview } };
}

function planOf(options: LightOptions, format: Format): Omit<LevelPlan, 'isOverview'> {
  const { path, speed, fog, cover, close = [], open = [] } = options;
  const isPicture = PICTURE_FORMATS.includes(format);
  const seconds = secondsOf(options);
  const isStill = !isPicture || isOneFrame(format, options);
  // Explored floor stays explored, so a walk under fog cannot loop back to its first frame.
  const repeats = !fog && !isStill && (loops(format, options) || (showsOnTerminal(format, options) && !seconds));
  return {
    source: options,
    doors: [...close.map((spot) => ({ spot, closed: true })), ...open.map((spot) => ({ spot, closed: false }))],
    mentions: mentionsOf(options),
    removals: options.remove ?? [],
    undoes: options.undo,
    state: options.state === undefined ? undefined : { file: options.state, output: options.output },
    crop: options.crop,
    walk: path && { speed, seconds, repeats, isStill, refusesDetours: options.state !== undefined },
    ...valuesOf(options),
    keepsMapLights: options.mapLights,
    isInteractive: options.interactive,
    fog,
    art: isPicture || format === 'uvtt' ? options.art : false,
    hasOwnArt: options.art === undefined,
    ambient: options.ambient,
    exposure: options.exposure,
    cover: cover ? { seed: options.seed } : undefined,
  };
}

function algorithmOf({ algorithm, rays, interactive }: LightOptions): AlgorithmName {
  if (rays === undefined || interactive || (algorithm ?? 'rays') === 'rays') {
    return algorithm ?? (rays ? 'rays' : 'exact');
  }
  throw new InputError(`--rays does nothing for ${algorithm}; use --algorithm rays`);
}

function refuseChanges(options: LightOptions, format: Format): void {
  if (options.state === undefined) throw new InputError('--no-fog shows a saved game; add --state FILE');
  if (format === 'mask' || options.crop) {
    throw new InputError('--no-fog shows the whole map; drop --crop and --format mask');
  }
  if (options.undo ?? TURN_OPTIONS.some((name) => options[name] !== undefined)) {
    throw new InputError('--no-fog only shows the game; play the turn in a command of its own');
  }
}

function refuseMismatches(options: LightOptions, format: Format, algorithm: AlgorithmName): void {
  const { exposure, cover, fog, unlit, ruler, range = [] } = options;
  const isPicture = PICTURE_FORMATS.includes(format);
  const mismatches: [unknown, string][] = [
    [
      options.interactive && !showsOnTerminal(format, options),
      '--interactive needs a terminal; use --path to record a moving light',
    ],
    [options.watch && (options.map ?? '-') === '-', '--watch needs a file to watch; add --map FILE'],
    [options.path?.some(({ length }) => length === 0), '--path needs waypoints, as in --path 2,2 10,5'],
    [
      (options.undo ?? options.remove) && options.state === undefined,
      '--undo and --remove are for a saved game; add --state FILE',
    ],
    [range.includes(0) && (cover || exposure), '--cover and --exposure need a --range above 0'],
    [options.speed && !options.path, '--speed is the pace of a walk; add --path'],
    [
      options.torch && !isPicture && options.state === undefined,
      `${format} holds one moment; drop --torch, or record a .gif, .cast or .ans`,
    ],
    [ruler && !isPicture, `${format} has no room for --ruler; drop it, or write a .png`],
    [
      options.art && !isPicture && format !== 'mask' && format !== 'uvtt',
      `${format} shows no art; drop --art, or write a .png`,
    ],
    [options.art && options.map === undefined, '--art needs the walls that go with it; add --map FILE'],
    [exposure && !isPicture && format !== 'json', `${format} cannot hold --exposure; use json, or write a .png`],
    [
      fog && (cover || unlit || exposure),
      'a mask or a game shows what viewers see; drop --cover, --unlit and --exposure',
    ],
    [fog && format === 'uvtt', 'uvtt holds the whole map, and no fog; write a .png for the players'],
    [fog && algorithm !== 'exact', 'fog is always exact; drop --algorithm and --rays'],
    [(exposure || cover) && range.length > 1, '--exposure and --cover take one --range; give it once'],
    [
      format === 'text' && algorithm !== 'exact',
      '--format text is always exact; drop --algorithm and --rays, or use json',
    ],
  ];
  for (const [applies, message] of mismatches) if (applies) throw new InputError(message);
}

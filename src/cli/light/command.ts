import type { Command } from 'commander';
import { clamp } from '../../core/math.js';
import { Camera, type Size } from '../../index.js';
import { reasonOf } from '../../runtime/files.js';
import type { Controls } from '../../runtime/live.js';
import { isLive } from '../../runtime/view.js';
import { Watcher } from '../../runtime/watch.js';
import { LightExplorer } from '../../scenes/light/explorer.js';
import { hasTorch, shownOf, walkTo, type Level } from '../../scenes/light/level.js';
import { Margins } from '../../scenes/light/margins.js';
import { LightScene, type LightSettings } from '../../scenes/light/scene.js';
import { complain } from '../messages.js';
import { MAX_CELLS, PICTURE_FORMATS, type Format } from '../output-options.js';
import { present, presentDocument } from '../present.js';
import { showsOnTerminal, withTarget, type Subject } from '../target.js';
import { documentOf } from './document.js';
import { loadLevel, type LoadedLevel } from './level.js';
import { addLightOptions, type LightOptions } from './options.js';
import { requestOf } from './request.js';

/** The maximum size of a picture, in terminal cells, when nothing else sets it. */
const FILE_CELLS: Partial<Record<Format, Size>> = {
  png: { width: 960, height: 400 },
  gif: { width: 480, height: 200 },
  mp4: { width: 1280, height: 360 },
  webm: { width: 1280, height: 360 },
};
const ART_SIDES = [960, 2560] as const;
const TEXT_CELLS = { width: 80, height: 40 };
/** The colour tolerance is low, since errors show as blotches in light's smooth, static gradients. */
const TOLERANCE = 2;
const INLINE_ROWS = 16;
const INTERACTIVE_FPS = 60;
/** The maximum number of ray-wall tests for one polygon. More would make the keys unresponsive. */
const MAX_LIVE_TESTS = 1e8;

export function define(command: Command): void {
  addLightOptions(command).action(run);
}

async function run(options: LightOptions): Promise<void> {
  const request = requestOf(options);
  const { format, plan, settings } = request;
  const watcher = new Watcher();
  if (options.watch) watcher.add(options.map!);
  const load = async () => {
    const level = await loadLevel(plan);
    if (options.watch) for (const name of level.inputs) watcher.add(name);
    return level;
  };

  const show = async (level: LoadedLevel) => {
    if (level.coverReport && format !== 'json') process.stderr.write(`${level.coverReport}\n`);
    if (!PICTURE_FORMATS.includes(format)) {
      walkTo(level);
      await presentDocument(documentOf(level, request), options.output, level.inputs);
      return level.endTurn?.();
    }
    let shown: LightScene | undefined;
    await withTarget(subjectOf(level, format, options, settings), options, (target) => {
      const limited = { ...settings, mostTests: isLive(target.request.place) ? MAX_LIVE_TESTS : undefined };
      const scene = options.interactive
        ? new LightExplorer(level, limited, () => performance.now())
        : new LightScene(level, limited);
      shown = scene;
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
    shown?.finishTurn();
    if (shown) await level.endTurn?.();
  };
  await show(await load());
  if (options.watch && !showsOnTerminal(format, options)) watcher.follow(() => load().then(show).catch(complain));
}

function subjectOf(level: LoadedLevel, format: Format, options: LightOptions, settings: LightSettings): Subject {
  const { walking, inputs } = level;
  const shown = shownOf(level);
  return {
    format,
    inputs,
    moves: walking !== undefined || hasTorch(level.game.lights),
    needsKeys: options.interactive,
    stays: options.interactive ?? options.watch,
    fps: options.interactive ? INTERACTIVE_FPS : undefined,
    seconds: walking && (walking.walk.length / walking.speed || 1),
    tolerance: TOLERANCE,
    inlineRows: INLINE_ROWS,
    fileCells: (options.width ?? options.height) ? MAX_CELLS : fileCellsOf(format, level),
    extentIn(room, lettering) {
      const margins = new Margins(shown, settings, { ...lettering, ...room });
      return margins.around(Camera.extentOf(shown, margins.inside(room)));
    },
  };
}

/** A PNG of art has the art's own pixels, within limits. */
function fileCellsOf(format: Format, level: Level): Size {
  const [{ art, map }, { width, height }] = [level, shownOf(level)];
  if (!art || format !== 'png') return FILE_CELLS[format] ?? TEXT_CELLS;
  const side = clamp(
    Math.round(Math.max((art.width * width) / map.width, (art.height * height) / map.height)),
    ...ART_SIDES,
  );
  return { width: side, height: Math.ceil(side / 2) };
}

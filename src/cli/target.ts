import { InputError } from '../core/errors.js';
import type { Size } from '../core/math.js';
import { isSequence, isStandardOutput } from '../runtime/destination.js';
import type { Timing } from '../runtime/loop.js';
import { viewFor, type View, type ViewRequest } from '../runtime/view.js';
import type { Format, OutputOptions } from './output-options.js';

const DEFAULT_FPS = 30;
const DEFAULT_SECONDS = 5;
const MOST_GIF_FPS = 50;
/** Images are scaled up to about this width, unless `--scale` says otherwise. */
const IMAGE_WIDTH = 480;
const MOST_IMAGE = { side: 32_768, pixels: 40_000_000 };

/** What the target depends on, of the thing to be shown. `fps`, `seconds` and `tolerance` are its defaults. */
export interface Subject extends Pick<ViewRequest, 'fileCells' | 'extentIn' | 'tolerance'> {
  format: Format;
  /** The files that it is made from. */
  inputs: string[];
  moves: boolean;
  /** Keeps it on the terminal even while it is still. */
  stays?: boolean;
  fps?: number;
  seconds?: number;
}

/** Where a picture goes and in what shape. It is settled before the scene is built. */
export interface Target {
  format: Format;
  output: string | undefined;
  inputs: string[];
  timing: Timing;
  request: ViewRequest;
  view: View;
  /** Image pixels per pixel of the frame. */
  scale: number;
}

export const isImage = (format: Format): boolean => format === 'gif' || format === 'png';

export const showsOnTerminal = (format: Format, { output }: OutputOptions): boolean =>
  format === 'ansi' && isStandardOutput(output) && process.stdout.isTTY;

export const loops = (format: Format, { loop }: OutputOptions): boolean => loop ?? format === 'gif';

/** How long the user asked for, in seconds. */
export const secondsOf = ({ frames, duration, fps = DEFAULT_FPS }: OutputOptions): number | undefined =>
  duration ?? (frames && frames / fps);

export function targetFor(subject: Subject, options: OutputOptions): Target {
  const { format, inputs, fileCells, extentIn } = subject;
  const isOnTerminal = showsOnTerminal(format, options);
  const timing = timingOf(subject, options, isOnTerminal);
  const isStill = timing.frames === 1;
  const request: ViewRequest = {
    place: !isOnTerminal ? 'file' : isStill ? 'printed' : 'live',
    color: isImage(format) ? 'truecolor' : options.color,
    tolerance: options.tolerance ?? (isStill ? 0 : subject.tolerance),
    cells: { width: options.width, height: options.height },
    fileCells,
    extentIn,
  };
  const view = viewFor(request);
  const scale = scaleOf(format, options, view.layout.pixels);
  return { format, output: options.output, inputs, timing, request, view, scale };
}

function timingOf(subject: Subject, options: OutputOptions, isOnTerminal: boolean): Timing {
  const { format } = subject;
  const fps = options.fps ?? subject.fps ?? DEFAULT_FPS;
  if (format === 'gif' && fps > MOST_GIF_FPS) {
    throw new InputError(`a GIF cannot play faster than --fps ${MOST_GIF_FPS}; lower it`);
  }
  const framesIn = (seconds: number) => Math.max(1, Math.round(seconds * fps));
  const asked = options.frames ?? (options.duration && framesIn(options.duration));

  const isOnePng = format === 'png' && !isSequence(options.output);
  if (isOnePng && !isStandardOutput(options.output) && (asked ?? 1) > 1) {
    throw new InputError('a PNG holds one frame; number the files, as in -o frames/%04d.png, or use a .gif');
  }
  const goesOn = !isOnePng && (subject.moves || (isOnTerminal && subject.stays === true));
  const frames = asked ?? (!goesOn ? 1 : isOnTerminal ? Infinity : framesIn(subject.seconds ?? DEFAULT_SECONDS));
  return { fps, frames, loops: loops(format, options) && frames > 1 };
}

function scaleOf(format: Format, options: OutputOptions, { width, height }: Size): number {
  if (!isImage(format)) {
    if (options.scale) throw new InputError('--scale is for gif and png; use --width and --height here');
    return 1;
  }
  const longer = Math.max(width, height);
  const scale = options.scale ?? Math.max(1, Math.min(8, Math.floor(IMAGE_WIDTH / longer)));
  if (longer * scale > MOST_IMAGE.side || width * height * scale ** 2 > MOST_IMAGE.pixels) {
    throw new InputError(`the image would be ${width * scale}x${height * scale} pixels; lower --scale`);
  }
  return scale;
}

import { clamp } from '../core/math.js';
import { DISPLAYS } from '../encode/displays/index.js';
import { InputError, type Size } from '../index.js';
import { isStandardOutput } from '../runtime/destination.js';
import type { Timing } from '../runtime/loop.js';
import { isSequence } from '../runtime/sequence.js';
import { isDumb } from '../runtime/terminal/device.js';
import { needsDisplayQuery } from '../runtime/terminal/display-support.js';
import { isInGnuScreen } from '../runtime/terminal/environment.js';
import type { TerminalSession } from '../runtime/terminal/session.js';
import { isLive, viewFor, wantsPixels, type View, type ViewRequest } from '../runtime/view.js';
import type { Format, OutputOptions } from './output-options.js';

const DEFAULT_FPS = 30;
const DEFAULT_SECONDS = 5;
/** The default length of a GIF or a sheet, which loop. */
const LOOP_SECONDS = 2;
const MAX_GIF_FPS = 50;
/** Images are scaled up to about this width, unless `--scale` says otherwise. */
const IMAGE_WIDTH = 480;
const MAX_IMAGE = { side: 32_768, pixels: 40_000_000 };

/** The properties of the content that determine the target. `fps`, `seconds` and `tolerance` are its defaults. */
export interface Subject extends Pick<
  ViewRequest,
  'fileCells' | 'extentIn' | 'tolerance' | 'inlineRows' | 'hasLetters' | 'isTransparent' | 'hasDarkTints'
> {
  format: Format;
  /** The files that it is made from. */
  inputs: string[];
  moves: boolean;
  /** Keeps the picture live on the terminal even while nothing moves. */
  stays?: boolean;
  /** Whether the user asked for something that keys control. */
  needsKeys?: boolean;
  fps?: number;
  seconds?: number;
}

/** A picture's destination, format, size and timing. It is resolved before the scene is built. */
export interface Target {
  format: Format;
  output: string | undefined;
  inputs: string[];
  timing: Timing;
  request: ViewRequest;
  view: View;
  /** Whether the picture is transparent and the format has an alpha channel. */
  hasAlpha: boolean;
  /** Image pixels per pixel of the frame. */
  scale: number;
  /** The columns of a sprite sheet. */
  sheet: number | undefined;
  /** Whether typed keys are left for the shell, as they are for a still or a timed inline picture. */
  leavesKeys: boolean;
  /** The terminal session, if the picture is shown on a terminal. For a still, it is already disposed of. */
  session: TerminalSession | undefined;
}

export const isVideo = (format: Format): format is 'mp4' | 'webm' => format === 'mp4' || format === 'webm';
export const isImage = (format: Format): boolean => format === 'gif' || format === 'png' || isVideo(format);

const goesToTerminal = (format: Format, { output }: OutputOptions): boolean =>
  format === 'ansi' && isStandardOutput(output) && process.stdout.isTTY;
const isOnDumbTerminal = (format: Format, options: OutputOptions) => goesToTerminal(format, options) && isDumb();

/** Whether the output goes to a terminal that can answer queries and show a live picture. */
export const showsOnTerminal = (format: Format, options: OutputOptions): boolean =>
  goesToTerminal(format, options) && !isDumb();

export const loops = (format: Format, { loop, sheet }: OutputOptions): boolean =>
  loop ?? (format === 'gif' || sheet !== undefined);

/** How long the user asked for, in seconds. */
export const secondsOf = ({ frames, duration, fps = DEFAULT_FPS }: OutputOptions): number | undefined =>
  duration ?? (frames && frames / fps);

/** Whether only one frame will be made, however the subject moves. */
export function isOneFrame(format: Format, options: OutputOptions): boolean {
  return isOnDumbTerminal(format, options) || (askedFrames(options) ?? (isOnePng(format, options) ? 1 : 0)) === 1;
}

const isOnePng = (format: Format, { output, sheet }: OutputOptions) =>
  format === 'png' && !isSequence(output) && !sheet;

const framesIn = (seconds: number, fps: number) => Math.max(1, Math.round(seconds * fps));
const askedFrames = ({ frames, duration, fps = DEFAULT_FPS }: OutputOptions) =>
  frames ?? (duration && framesIn(duration, fps));

/** Resolves the target, querying the terminal if there is one, and holds the terminal while `use` needs it. */
export async function withTarget(
  subject: Subject,
  options: OutputOptions,
  use: (target: Target) => Promise<void>,
): Promise<void> {
  const { format, inputs, isTransparent = false } = subject;
  const hasAlpha = isTransparent && (format === 'png' || format === 'webm');
  const timing = timingOf(subject, options);
  const request = requestFor(subject, options, timing);
  const isTimedInline = request.place === 'inline' && timing.frames < Infinity;
  const leavesKeys = request.place === 'printed' || (isTimedInline && !subject.needsKeys);
  const resolveTarget = (session?: TerminalSession): Target => {
    const view = viewFor(request, session?.capabilities);
    const scale = scaleOf(format, options, view.layout.pixels);
    const sheet = options.sheet && Math.min(options.sheet, timing.frames);
    if (sheet) checkSheet(sheet, timing.frames, view.layout.pixels, scale);
    return {
      format,
      output: options.output,
      inputs,
      timing,
      request,
      view,
      hasAlpha,
      scale,
      sheet,
      leavesKeys,
      session,
    };
  };
  if (!showsOnTerminal(format, options)) {
    const target = resolveTarget();
    await use(target);
    return explainFallback(target, options);
  }

  const { holdTerminal } = await import('../runtime/terminal/session.js');
  let target: Target | undefined;
  const show = async (session: TerminalSession) => {
    const topics = { color: request.color === 'auto', background: isTransparent, displays: wantsPixels(request) };
    if (!leavesKeys) await session.ask(topics);
    else if (needsDisplayQuery(request, process.env)) await session.askUnlessKeysWait(topics);
    // A still may take long to draw, and Ctrl-C works best with no handler.
    if (request.place === 'printed') await session.dispose();
    if (!session.signal) await use((target = resolveTarget(session)));
  };
  await holdTerminal(show, () => target && explainFallback(target, options));
}

/** Says why a display that the user named was not used. It comes last, since a live picture would cover or erase it. */
function explainFallback({ format, request, view, session }: Target, options: OutputOptions): void {
  const { graphics = 'auto' } = options;
  if (graphics === 'auto' || graphics === view.graphics || isImage(format)) return;
  const isInScreen = session && DISPLAYS[graphics].hasPixels && isInGnuScreen(process.env);
  let reason = view.obstacle;
  if (isOnDumbTerminal(format, options)) reason = 'TERM is dumb';
  else if (isInScreen) reason = 'GNU screen cannot show images';
  // A live picture uses answers that arrive late, so the obstacle is recomputed.
  else if (isLive(request.place)) reason = viewFor({ ...request, graphics }, session!.capabilities).obstacle;
  if (reason) process.stderr.write(`fire2d: ${graphics} was not used: ${reason}\n`);
}

function requestFor(subject: Subject, options: OutputOptions, { frames }: Timing): ViewRequest {
  const { format, fileCells, extentIn, hasLetters, isTransparent, hasDarkTints } = subject;
  const graphics = isImage(format) || isOnDumbTerminal(format, options) ? undefined : options.graphics;
  const isStill = frames === 1;
  const onTerminal = isStill ? 'printed' : options.inline ? 'inline' : 'live';
  const request: ViewRequest = {
    place: isImage(format) ? 'image' : goesToTerminal(format, options) ? onTerminal : 'file',
    inlineRows: options.inline ? subject.inlineRows : undefined,
    hasLetters,
    isTransparent,
    hasDarkTints,
    color: isImage(format) ? 'truecolor' : options.color,
    graphics,
    tolerance: options.tolerance ?? (isStill ? 0 : subject.tolerance),
    cells: { width: options.width, height: options.height },
    size: frameSizeOf(format, options),
    fileCells,
    extentIn,
  };
  // GNU screen would print an image as text.
  const isInScreen = goesToTerminal(format, options) && isInGnuScreen(process.env);
  return isInScreen && wantsPixels(request) ? { ...request, graphics: undefined } : request;
}

/** `--size` is the output's size, so frames are rendered at that size divided by `--scale`. */
function frameSizeOf(format: Format, { size, scale = 1, graphics = 'blocks' }: OutputOptions): Size | undefined {
  if (!size) return undefined;
  if (!isImage(format) && graphics !== 'auto' && !DISPLAYS[graphics].hasPixels) {
    throw new InputError('--size is for images, and --graphics kitty or sixel; use --width and --height here');
  }
  if (size.width * size.height > MAX_IMAGE.pixels) {
    throw new InputError(`--size is over ${MAX_IMAGE.pixels / 1e6} million pixels; lower it`);
  }
  if (size.width % scale === 0 && size.height % scale === 0) {
    return { width: size.width / scale, height: size.height / scale };
  }
  throw new InputError(`--scale ${scale} does not divide --size ${size.width}x${size.height}; change one of them`);
}

function timingOf(subject: Subject, options: OutputOptions): Timing {
  const { format } = subject;
  const isOnTerminal = showsOnTerminal(format, options);
  const fps = options.fps ?? subject.fps ?? DEFAULT_FPS;
  if (format === 'gif' && fps > MAX_GIF_FPS) {
    throw new InputError(`a GIF cannot play faster than --fps ${MAX_GIF_FPS}; lower it`);
  }
  if (isOnDumbTerminal(format, options)) return { fps, frames: 1, loops: false };
  const asked = askedFrames({ ...options, fps });

  if (options.sheet && isSequence(options.output)) throw new InputError('a sheet is one file; take the %d out of -o');
  if (isOnePng(format, options) && !isStandardOutput(options.output) && (asked ?? 1) > 1) {
    throw new InputError('a PNG holds one frame; number the files, as in -o frames/%04d.png, or use a .gif');
  }
  const isAnimated = !isOnePng(format, options) && (subject.moves || (isOnTerminal && subject.stays === true));
  const seconds = subject.seconds ?? (format === 'gif' || options.sheet ? LOOP_SECONDS : DEFAULT_SECONDS);
  // A sheet's last row is filled, unless the subject has a length of its own.
  const columns = subject.seconds === undefined ? (options.sheet ?? 1) : 1;
  const fillingRows = (count: number) => Math.ceil(count / columns) * columns;
  const frames = asked ?? (!isAnimated ? 1 : isOnTerminal ? Infinity : fillingRows(framesIn(seconds, fps)));
  return { fps, frames, loops: loops(format, options) && frames > 1 };
}

function scaleOf(format: Format, options: OutputOptions, { width, height }: Size): number {
  if (!isImage(format)) {
    if (options.scale) throw new InputError('--scale is for images and videos; use --width and --height here');
    return 1;
  }
  const longer = Math.max(width, height);
  const scale = options.scale ?? (options.size || options.sheet ? 1 : clamp(Math.floor(IMAGE_WIDTH / longer), 1, 8));
  if (longer * scale > MAX_IMAGE.side || width * height * scale ** 2 > MAX_IMAGE.pixels) {
    throw new InputError(`the image would be ${width * scale}x${height * scale} pixels; lower --scale`);
  }
  return scale;
}

function checkSheet(columns: number, frames: number, frame: Size, scale: number): void {
  const [width, height] = [columns * frame.width * scale, Math.ceil(frames / columns) * frame.height * scale];
  if (Math.max(width, height) <= MAX_IMAGE.side && width * height <= MAX_IMAGE.pixels) return;
  throw new InputError(`the sheet would be ${width}x${height} pixels; lower --size or --frames, or change --sheet`);
}

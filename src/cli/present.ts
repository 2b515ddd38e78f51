import { InputError } from '../core/errors.js';
import type { Size } from '../core/math.js';
import { AnsEncoder } from '../encode/ans.js';
import type { ColorMode } from '../encode/ansi/color-modes.js';
import { AnsiEncoder, type AnsiOptions } from '../encode/ansi/encoder.js';
import type { Encoder } from '../encode/encoder.js';
import { detectColor } from '../runtime/color-support.js';
import { isSequence, isStandardOutput, openDestination } from '../runtime/destination.js';
import type { LiveOptions } from '../runtime/live.js';
import { runFrames, type Timing } from '../runtime/loop.js';
import { record } from '../runtime/record.js';
import { terminalCells } from '../runtime/terminal/size.js';
import type { Scene } from '../scenes/scene.js';
import type { Format, OutputOptions } from './output-options.js';

const DEFAULT_FPS = 30;
const DEFAULT_SECONDS = 5;
const MOST_GIF_FPS = 50;
/** Images are scaled up to about this width, unless `--scale` says otherwise. */
const IMAGE_WIDTH = 480;
const MOST_IMAGE = { side: 32_768, pixels: 40_000_000 };

/** What a subcommand wants shown. */
export interface Plan extends Pick<LiveOptions, 'mouse' | 'quitsOnAnyKey' | 'onStart'> {
  scene: Scene;
  format: Format;
  /** The files that the scene was made from. */
  inputs: string[];
  /** The picture's size in cells. A side is undefined where the user leaves it open; `room` is the terminal's. */
  cells(asked: Partial<Size>, room: Size | undefined, isLive: boolean): Size;
  /** Keeps even a still scene on the terminal. */
  stays?: boolean;
  fps?: number;
  seconds?: number;
  tolerance?: number;
}

export const isImage = (format: Format): boolean => format === 'gif' || format === 'png';

export const showsOnTerminal = (format: Format, { output }: OutputOptions): boolean =>
  format === 'ansi' && isStandardOutput(output) && process.stdout.isTTY;

export function colorModeOf(format: Format, options: OutputOptions): ColorMode {
  if (isImage(format)) return 'truecolor';
  return options.color === 'auto' ? detectColor(process.env, showsOnTerminal(format, options)) : options.color;
}

export const filling = (asked: Partial<Size>, room: Size): Size => ({
  width: asked.width ?? room.width,
  height: asked.height ?? room.height,
});

export const loops = (format: Format, { loop }: OutputOptions): boolean => loop ?? format === 'gif';

/** How long the user asked for, in seconds. */
export const secondsOf = ({ frames, duration, fps = DEFAULT_FPS }: OutputOptions): number | undefined =>
  duration ?? (frames && frames / fps);

/** Runs a scene live, prints one picture of it, or records it: the same loop with another encoder, sink and clock. */
export async function present(plan: Plan, options: OutputOptions): Promise<void> {
  const { scene, format, inputs } = plan;
  const isOnTerminal = showsOnTerminal(format, options);
  const timing = timingOf(plan, options, isOnTerminal);
  const isStill = timing.frames === 1;
  const ansi = {
    color: colorModeOf(format, options),
    tolerance: options.tolerance ?? (isStill ? 0 : plan.tolerance),
  };
  const sizeOn = (room?: Size): Size => {
    const within = (side: keyof Size) => options[side] && Math.min(options[side], room?.[side] ?? Infinity);
    const { width, height } = plan.cells(
      { width: within('width'), height: within('height') },
      room,
      isOnTerminal && !isStill,
    );
    return { width, height: 2 * height };
  };

  if (isOnTerminal && !isStill) {
    const { runLive } = await import('../runtime/live.js');
    return runLive(scene, { ...plan, ...timing, ansi, sizeOn });
  }
  const size = sizeOn(isOnTerminal ? terminalCells() : undefined);
  const canvas = { ...size, encoder: await encoderFor(plan, options, { size, timing, ansi }) };
  const destination = openDestination({
    name: options.output,
    isNumbered: format === 'png' && isSequence(options.output),
    inputs,
  });
  if (isImage(format) && destination.kind === 'terminal') {
    throw new InputError(`a ${format} would garble the terminal; add -o picture.${format}`);
  }
  await record(destination, timing.frames, (sink, clock) =>
    runFrames({ ...timing, scene, canvas: () => canvas, sink, clock }),
  );
}

/** Writes something that is not a picture, as safely as one. */
export async function presentDocument(bytes: Uint8Array, { output }: OutputOptions, inputs: string[]): Promise<void> {
  await record(openDestination({ name: output, isNumbered: false, inputs }), 1, async (sink) => {
    await sink.write(bytes);
    return 1;
  });
}

function timingOf(plan: Plan, options: OutputOptions, isOnTerminal: boolean): Timing {
  const { scene, format } = plan;
  const fps = options.fps ?? plan.fps ?? DEFAULT_FPS;
  if (format === 'gif' && fps > MOST_GIF_FPS) {
    throw new InputError(`a GIF cannot play faster than --fps ${MOST_GIF_FPS}; lower it`);
  }
  const framesIn = (seconds: number) => Math.max(1, Math.round(seconds * fps));
  const asked = options.frames ?? (options.duration && framesIn(options.duration));

  const isOnePng = format === 'png' && !isSequence(options.output);
  if (isOnePng && !isStandardOutput(options.output) && (asked ?? 1) > 1) {
    throw new InputError('a PNG holds one frame; number the files, as in -o frames/%04d.png, or use a .gif');
  }
  const goesOn = !isOnePng && (scene.isMoving || (isOnTerminal && plan.stays === true));
  const frames = asked ?? (!goesOn ? 1 : isOnTerminal ? Infinity : framesIn(plan.seconds ?? DEFAULT_SECONDS));
  return { fps, frames, loops: loops(format, options) && frames > 1 };
}

async function encoderFor(
  { format, scene }: Plan,
  options: OutputOptions,
  { size, timing, ansi }: { size: Size; timing: Timing; ansi: AnsiOptions },
): Promise<Encoder> {
  const header = { columns: size.width, rows: size.height / 2, fps: timing.fps };
  if (format === 'cast') return new (await import('../encode/cast.js')).CastEncoder(header, ansi);
  if (!isImage(format)) {
    if (options.scale) throw new InputError('--scale is for gif and png; use --width and --height here');
    return timing.frames === 1
      ? { encode: (frame) => new AnsiEncoder(ansi).lines(frame) }
      : new AnsEncoder(header, ansi);
  }

  const longer = Math.max(size.width, size.height);
  const scale = options.scale ?? Math.max(1, Math.min(8, Math.floor(IMAGE_WIDTH / longer)));
  if (longer * scale > MOST_IMAGE.side || size.width * size.height * scale ** 2 > MOST_IMAGE.pixels) {
    throw new InputError(`the image would be ${size.width * scale}x${size.height * scale} pixels; lower --scale`);
  }
  if (format === 'png') return new (await import('../encode/png.js')).PngEncoder(scale);
  const { GifEncoder } = await import('../encode/gif.js');
  return new GifEncoder({
    fps: timing.fps,
    scale,
    repeats: timing.loops,
    samples: (first) => scene.sampleColors(first),
  });
}

import { AnsEncoder } from '../encode/ans.js';
import type { AsyncEncoder } from '../encode/encoder.js';
import { InputError } from '../index.js';
import { openDestination } from '../runtime/destination.js';
import type { Controls } from '../runtime/live.js';
import { runFrames } from '../runtime/loop.js';
import { record } from '../runtime/record.js';
import { isSequence } from '../runtime/sequence.js';
import { isLive, stageOf } from '../runtime/view.js';
import type { Scene } from '../scenes/scene.js';
import { isImage, isVideo, type Target } from './target.js';

/** Runs a scene live, prints one picture of it, or records it: the same loop with another encoder, sink and clock. */
export async function present(scene: Scene, target: Target, controls: Controls): Promise<void> {
  const { format, output, inputs, timing, request, view, scale, hasAlpha, leavesKeys } = target;
  if (isLive(request.place)) {
    const { LiveShow } = await import('../runtime/live.js');
    return new LiveShow(scene, target.session!, request, timing).run(
      request.place === 'inline' ? { ...controls, mouse: 'none', leavesKeys } : controls,
    );
  }
  const canvas = {
    stage: { ...stageOf(view), hasAlpha: hasAlpha || view.hasAlpha },
    encoder: await encoderFor(scene, target),
  };
  const files = format === 'png' && isSequence(output) ? timing.frames : undefined;
  let destination = openDestination({ name: output, files, inputs });
  if (isImage(format) && destination.kind === 'terminal') {
    throw new InputError(`a ${format} would garble the terminal; add -o picture.${format}`);
  }
  if (target.session) {
    const { holdTerminal } = await import('../runtime/terminal/session.js');
    destination = { ...destination, write: (bytes) => holdTerminal((session) => session.print(bytes)) };
  }
  if (isVideo(format)) {
    const { Video } = await import('../runtime/video.js');
    destination = new Video(destination, { ...view.layout.pixels, format, fps: timing.fps, scale, hasAlpha });
  }
  await record(destination, timing.frames, (sink, clock) =>
    runFrames({ ...timing, scene, canvas: () => canvas, sink, clock }),
  );
}

/** Writes output that is not a picture, with the same protection for existing files. */
export async function presentDocument(bytes: Uint8Array, output: string | undefined, inputs: string[]): Promise<void> {
  await record(openDestination({ name: output, inputs }), 1, async (sink) => {
    await sink.write(bytes);
    return 1;
  });
}

async function encoderFor(scene: Scene, { format, output, timing, view, scale, sheet }: Target): Promise<AsyncEncoder> {
  const { fps, frames, loops } = timing;
  if (isVideo(format)) return (await import('../encode/raw-video.js')).rawVideo;
  if (format === 'png') {
    const { PngEncoder, PngSequenceEncoder, SheetEncoder } = await import('../encode/png.js');
    if (sheet) return new SheetEncoder(sheet, frames, scale);
    return isSequence(output) ? new PngSequenceEncoder(scale) : new PngEncoder(scale);
  }
  if (format === 'gif') {
    const { GifEncoder } = await import('../encode/gif.js');
    return new GifEncoder({
      fps,
      scale,
      repeats: loops,
      tolerance: view.tolerance,
      samples: (first) => scene.sampleColors(first),
    });
  }
  const screen = view.display.encoder(view.layout, view, view.terminal);
  const header = { columns: view.layout.cells.width, rows: view.layout.cells.height, fps };
  if (format === 'cast') return new (await import('../encode/cast.js')).CastEncoder(header, screen);
  return frames === 1 ? { encode: (frame) => screen.lines(frame) } : new AnsEncoder(header, screen);
}

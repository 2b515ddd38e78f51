import { STEPS_PER_SECOND } from '../core/fire/index.js';
import { Frame } from '../core/raster/index.js';
import type { AsyncEncoder } from '../encode/encoder.js';
import type { Scene, Stage } from '../scenes/scene.js';
import type { Clock } from './clock.js';
import type { Sink } from './sink.js';

export interface Timing {
  fps: number;
  /** Infinity for no end. */
  frames: number;
  /** Whether the last frame should flow into the first. */
  loops: boolean;
}

/** A stage, and the encoder that knows what has been shown on it. */
export interface Canvas {
  stage: Stage;
  encoder: AsyncEncoder;
}

export interface Show extends Timing {
  scene: Scene;
  /** Called before each frame, since a terminal can change size. */
  canvas: () => Canvas;
  sink: Sink;
  clock: Clock;
  /** Changes to apply to the scene before its next frame. The loop empties the array. */
  changes?: (() => void)[];
}

/** Keeps a rounding error in a time from selecting the neighbouring frame or step. */
const EPSILON = 1e-6;

/**
 * The frame loop, with a fixed timestep and interpolation (Glenn Fiedler, "Fix Your Timestep!"). The next frame is
 * drawn only after the sink has taken the last, and is always the frame due now, so a slow terminal gets fewer frames
 * but never late ones. Returns the number of frames written.
 */
export async function runFrames(show: Show): Promise<number> {
  const { scene, canvas, sink, clock, fps, frames, loops, changes } = show;
  const period = loops && frames < Infinity ? Math.max(1, Math.round((frames / fps) * STEPS_PER_SECOND)) : undefined;
  const stepsPerFrame = period ? period / frames : STEPS_PER_SECOND / fps;
  let frame = new Frame(0, 0);
  let stage: Stage | undefined;
  let encoder: AsyncEncoder | undefined;
  let written = 0;
  for (let index = 0, steps = 0; index < frames && !(clock.isStopped && written > 0); written++) {
    const current = canvas();
    encoder = current.encoder;
    // A repaint creates a new canvas, but the scene is entered again only if the stage differs.
    if (current.stage !== stage && JSON.stringify(current.stage) !== JSON.stringify(stage)) {
      frame = new Frame(current.stage.width, current.stage.height, { alpha: current.stage.hasAlpha });
      scene.enter({ ...current.stage, period });
    }
    stage = current.stage;
    for (const apply of changes?.splice(0) ?? []) apply();
    const due = index * stepsPerFrame;
    // After a stall or a sleep, catch up by a second's steps at most.
    steps = Math.max(steps, Math.ceil(due - stepsPerFrame - STEPS_PER_SECOND));
    for (; steps < due - EPSILON; steps++) {
      scene.step();
      if (steps + 1 < due) await clock.yieldIfDue();
    }
    const parts = scene.draw(frame, steps - due > EPSILON ? steps - due : 0);
    while (parts && !parts.next().done) {
      await clock.yieldIfDue();
      if (clock.isAbandoned) return written;
    }
    await sink.write(await encoder.encode(frame));

    await clock.waitUntil((index + 1) / fps);
    await clock.idleUntil(scene.isMoving ? 0 : frames / fps);
    index = Math.floor(clock.now * fps + EPSILON);
  }
  const ending = await encoder?.end?.();
  if (ending) await sink.write(ending);
  return written;
}

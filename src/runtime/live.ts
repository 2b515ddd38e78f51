import { pixelAt, type Layout } from '../encode/displays/display.js';
import type { Scene } from '../scenes/scene.js';
import { WallClock } from './clock.js';
import { runFrames, type Canvas, type Timing } from './loop.js';
import { holdTerminal, type SessionOptions } from './terminal/session.js';
import { viewFor, type ViewRequest } from './view.js';

/** What changes a live picture. */
export interface Controls extends Pick<SessionOptions, 'mouse' | 'quitsOnAnyKey'> {
  /** Starts to follow changes that come from elsewhere than the keys, and returns the way to stop. */
  follow?: (redraw: () => void) => () => void;
}

interface LiveOptions {
  timing: Timing;
  request: ViewRequest;
  controls: Controls;
}

/** Runs a scene on the terminal until it ends or the user does. */
export async function runLive(scene: Scene, { timing, request, controls }: LiveOptions): Promise<void> {
  let current: (Canvas & { layout: Layout }) | undefined;
  const canvas = () => {
    if (current) return current;
    const view = viewFor(request);
    const { layout, color } = view;
    return (current = { ...layout.pixels, layout, color, encoder: view.display.encoder(layout, view) });
  };

  const clock = new WallClock();
  const unfollow = controls.follow?.(() => clock.wake());
  await holdTerminal(
    {
      ...controls,
      clock,
      onRepaint: () => (current = undefined),
      onInput: (input) =>
        scene.input?.(input.kind === 'key' ? input : { ...input, ...pixelAt(canvas().layout, input) }),
    },
    (sink) => runFrames({ ...timing, scene, canvas, sink, clock }),
  ).finally(unfollow);
}

import type { Size } from '../core/math.js';
import { AnsiEncoder, type AnsiOptions } from '../encode/ansi/encoder.js';
import type { Scene } from '../scenes/scene.js';
import { WallClock } from './clock.js';
import { runFrames, type Canvas, type Timing } from './loop.js';
import { TerminalSession, type SessionOptions } from './terminal/session.js';
import { terminalCells } from './terminal/size.js';

export interface LiveOptions extends Timing, Pick<SessionOptions, 'mouse' | 'quitsOnAnyKey'> {
  ansi: AnsiOptions;
  /** The picture's size in pixels, on a terminal with this many cells. */
  sizeOn: (terminal: Size) => Size;
  /** Gets a function that asks for a new frame, for changes that come from elsewhere than the keys. */
  onStart?: (redraw: () => void) => void;
}

/** Runs a scene on the terminal, centred at the bottom, until it ends or the user does. */
export async function runLive(scene: Scene, options: LiveOptions): Promise<void> {
  let current: (Canvas & { column: number; row: number }) | undefined;
  const canvas = () => {
    if (current) return current;
    const terminal = terminalCells();
    const size = options.sizeOn(terminal);
    const origin = { column: (terminal.width - size.width) >> 1, row: terminal.height - size.height / 2 };
    return (current = { ...size, ...origin, encoder: new AnsiEncoder({ ...options.ansi, ...origin }) });
  };

  const clock = new WallClock();
  const session = new TerminalSession({
    ...options,
    clock,
    onRepaint: () => (current = undefined),
    onInput: (input) => {
      const { column, row } = canvas();
      scene.input?.(input.kind === 'key' ? input : { ...input, x: input.x - column + 0.5, y: 2 * (input.y - row) + 1 });
    },
  });
  options.onStart?.(() => clock.wake());
  await session.run(() => runFrames({ ...options, scene, canvas, sink: session, clock }));
}

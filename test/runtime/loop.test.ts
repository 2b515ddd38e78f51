import { expect, test } from 'vitest';
import { runFrames } from '../../src/runtime/loop.js';

/** Runs three seconds against a sink that takes `writeSeconds` for each frame, and returns when each was drawn. */
async function shownAt(fps, writeSeconds) {
  const clock = {
    now: 0,
    isStopped: false,
    waitUntil: async (time) => void (clock.now = Math.max(clock.now, time)),
    idleUntil: async () => {},
    yieldIfDue() {},
  };
  const shown = [];
  let steps = 0;
  const scene = {
    isMoving: true,
    enter() {},
    step: () => steps++,
    draw: (_, lag) => void shown.push({ real: clock.now, scene: (steps - lag) / 30 }),
  };
  const canvas = { stage: { width: 1, height: 2 }, encoder: { encode: () => new Uint8Array() } };
  await runFrames({
    scene,
    clock,
    canvas: () => canvas,
    sink: { write: () => void (clock.now += writeSeconds) },
    fps,
    frames: 3 * fps,
    loops: false,
  });
  return shown;
}

test.each([5, 24, 30, 144])('at %i fps the scene keeps real time', async (fps) => {
  const shown = await shownAt(fps, 0);
  expect(shown).toHaveLength(3 * fps);
  for (const { real, scene } of shown) expect(scene).toBeCloseTo(real, 5);
});

test('a slow sink gets fewer frames, but never a late one', async () => {
  const shown = await shownAt(30, 0.25);
  expect(shown).toHaveLength(12);
  for (const { real, scene } of shown) expect(Math.abs(real - scene)).toBeLessThan(1 / 30);
});

import { expect, test } from 'vitest';
import { TerminalSession } from '../../src/runtime/terminal/session.js';

test('a session that is disposed of leaves no listener behind', async () => {
  const listeners = () =>
    [process, process.stdout, process.stdin].flatMap((emitter) =>
      emitter.eventNames().map((name) => [name, emitter.listenerCount(name)]),
    );
  const before = listeners();
  const session = new TerminalSession();
  expect(listeners()).not.toEqual(before);
  await session.dispose();
  expect(listeners()).toEqual(before);
  expect(process.hasUncaughtExceptionCaptureCallback()).toBe(false);
});

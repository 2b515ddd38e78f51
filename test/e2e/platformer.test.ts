import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { sharedBrowser } from '../support/browser.js';
import { ROOT, has } from '../support/cli.js';

const openPage = sharedBrowser();
const MS_PER_CELL = 1000 / 7;

/** The game on a clock that only the test moves, so that a slow machine plays it the same. */
async function openGame() {
  const server = spawn(process.execPath, ['scripts/playground.js'], { cwd: ROOT });
  onTestFinished(() => void server.kill());
  const [[address], page] = await Promise.all([once(server.stdout, 'data'), openPage()]);
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.goto(new URL('platformer.html', String(address).match(/http\S+/)[0]).href);
  await page.clock.fastForward(100);
  const read = (expression) =>
    page.evaluate<never>(`import('./platformer.js').then(({ hero, lighting }) => ${expression})`);
  return { page, errors, read };
}

/** Each device holds a direction, with or without a jump, and lets go when the direction is 0. */
async function devicesOf(page) {
  const box = await page.locator('canvas').boundingBox();
  const spot = (run, jump) => ({ x: box.x + (run < 0 ? 4 : box.width - 4), y: box.y + (jump ? 4 : box.height - 4) });
  const session = await page.context().newCDPSession(page);
  let isTouching = false;
  return {
    async keys(run, jump) {
      for (const [key, isDown] of [
        ['ArrowLeft', run < 0],
        ['ArrowRight', run > 0],
        ['Space', jump],
      ]) {
        await page.keyboard[isDown ? 'down' : 'up'](key);
      }
    },
    async mouse(run, jump) {
      await page.mouse.up();
      await page.mouse.move(spot(run, jump).x, spot(run, jump).y);
      if (run) await page.mouse.down();
    },
    async touch(run, jump) {
      if (isTouching) await session.send('Input.dispatchTouchEvent', { type: 'touchEnd', touchPoints: [] });
      const touchPoints = [{ id: 0, ...spot(run, false) }, ...(jump ? [{ id: 1, ...spot(run, true) }] : [])];
      if ((isTouching = run !== 0)) await session.send('Input.dispatchTouchEvent', { type: 'touchStart', touchPoints });
    },
  };
}

test.runIf(has('chromium'))(
  'the platformer can be won with keys, a mouse and fingers',
  { timeout: 120_000 },
  async () => {
    const { page, errors, read } = await openGame();
    const { keys, mouse, touch } = await devicesOf(page);
    const status = () => page.getByRole('status').textContent();
    const brightnessAt = (x, y) =>
      page.evaluate(
        ([x, y]) =>
          Math.max(...document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data.slice(0, 3)),
        [x, y],
      );

    /** Each move is the x to run to, or to jump to if it has a ^. */
    async function play(hold, moves) {
      for (const move of moves.split(' ')) {
        const [distance, jump] = [parseFloat(move) - (await read('hero.x')), move.endsWith('^')];
        const duration = Math.abs(distance) * MS_PER_CELL;
        const frames = Math.ceil(duration / 96);
        for (let frame = 0; frame < frames; frame++) {
          if (frame < 2) await hold(Math.sign(distance), jump && frame === 0);
          await page.clock.fastForward(Math.round(duration / frames));
        }
        await hold(0, false);
        while (await read('hero.fall !== 0')) await page.clock.fastForward(96);
      }
    }

    expect(await read('lighting.lights.length')).toBe(20);
    expect(await status()).toMatch('6 to go');
    expect(await brightnessAt(300, 500)).toBeGreaterThan(80);
    expect(await brightnessAt(1100, 540)).toBe(0);

    await play(keys, '6.3 11.5^ 17.3 20.3 24.5^');
    expect(await status()).toMatch('4 to go');
    await play(mouse, '27.5 31.5^ 32.5 36^ 38.8^ 40.7');
    await play(touch, '44^ 43.2 39.8^ 38.5 40.7 43.5^ 42.3 38.8^');
    expect(await status()).toMatch('3 to go');
    await play(keys, '33.2 29^ 27.2 23^ 20.2 16^ 15.2 11^');
    expect(await read('lighting.visibility.isSolid(4, 5)')).toBe(true);
    await play(touch, '7');
    expect(await status()).toMatch('The gate is open');
    await play(touch, '2.5');
    expect(await status()).toMatch('You are out');
    expect(await page.getByRole('link', { name: 'Playground' }).getAttribute('href')).toBe('playground.html');
    expect(errors).toEqual([]);
  },
);

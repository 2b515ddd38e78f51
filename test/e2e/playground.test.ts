import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { openPage } from '../support/browser.js';
import { ROOT, has, until } from '../support/cli.js';

const MAP = ['############', '#....#.....#', '#.@..+.....#', '#....#.....#', '#....#.....#', '############'].join('\n');

test.runIf(has('chromium'))('the playground works in Chromium', async () => {
  const server = spawn(process.execPath, ['scripts/playground.js'], { cwd: ROOT });
  onTestFinished(() => void server.kill());
  const page = await openPage();
  await page.goto(String((await once(server.stdout, 'data'))[0]).trim());

  const drop = (text) =>
    page.evaluate((text) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([text], 'map.txt'));
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    }, text);
  // The map fills the canvas, at 60 pixels a cell.
  const colorAt = (x, y) =>
    page.evaluate(
      ([x, y]) => [...document.querySelector('canvas').getContext('2d').getImageData(x, y, 1, 1).data],
      [60 * x, 60 * y],
    );
  const sees = (x, y, holds) => until(async () => holds(...(await colorAt(x, y))), `${holds} at ${x},${y}`);
  const pointAt = async (x, y) => {
    const box = await page.locator('canvas').boundingBox();
    await page.mouse.move(box.x + (x / 12) * box.width, box.y + (y / 6) * box.height);
  };
  const drag = async (...points) => {
    await pointAt(...points[0]);
    await page.mouse.down();
    await pointAt(...points.at(-1));
    await page.mouse.up();
  };
  const [isLit, isDark, isBlack] = [
    (red, _, blue) => red > blue,
    (red, _, blue) => red < blue,
    (red, _, blue) => red + blue === 0,
  ];

  await page.getByText(/fps/).waitFor();
  await drop('<svg></svg>');
  await page.getByRole('alert').getByText('SVG').waitFor();
  await drop(MAP);
  await sees(2.5, 2.5, (...color) => Math.min(...color) === 255);
  expect(await page.locator('#error').textContent()).toBe('');

  const isOpen = isLit(...(await colorAt(8, 2.5)));
  await drag([5.5, 2.5]);
  await sees(8, 2.5, isOpen ? isDark : isLit);
  if (!isOpen) await drag([5.5, 2.5]);
  await drag([2.5, 2.5], [2.5, 4.5]);
  await sees(2.5, 4.5, (...color) => Math.min(...color) === 255);

  await page.getByLabel('Fog').check();
  await sees(8, 4.5, isBlack);
  await page.getByLabel('Dig').check();
  await drag([5.5, 4.5]);
  await sees(8, 4.5, isLit);
  await page.getByLabel('Fog').uncheck();

  const picture = () => page.evaluate(() => document.querySelector('canvas').toDataURL());
  const changes = async (act) => {
    await sees(2.5, 4.5, (red) => red > 0);
    const before = await picture();
    await act();
    await sees(2.5, 4.5, (red) => red > 0);
    await until(async () => (await picture()) !== before, String(act));
  };
  await changes(() => page.getByLabel('Rays').check());
  await changes(() => page.getByLabel('Algorithm').selectOption('rays'));
  await page.getByLabel('Torches').check();
  await changes(() => 'a torch flickers by itself');
  await page.getByLabel('View').selectOption('fireplace');
  await until(async () => (await page.getAttribute('canvas', 'width')) === '400');
  await sees(200 / 60, 150 / 60, (red, _, blue) => red > 2 * blue);
  expect(await page.locator('#error').textContent()).toBe('');
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { encode } from 'fast-png';
import { describe, expect, onTestFinished, test } from 'vitest';
import { Camera } from '../../src/index.js';
import { sharedBrowser } from '../support/browser.js';
import { ROOT, has, until } from '../support/cli.js';

const openPage = sharedBrowser();
const MAP = ['############', '#....#.....#', '#.@..+.....#', '#....#.....#', '#....#.....#', '############'].join('\n');
const SIZE = { width: 12, height: 6 };
const UVTT = JSON.stringify({
  format: 0.3,
  resolution: { map_origin: { x: 0, y: 0 }, map_size: { x: 12, y: 6 }, pixels_per_grid: 64 },
  line_of_sight: [
    [
      { x: 6, y: 0 },
      { x: 6, y: 6 },
    ],
  ],
  portals: [],
  lights: [{ position: { x: 2.5, y: 2.5 }, range: 12, intensity: 1, color: 'ffff9030' }],
});

const PNG = Buffer.from(encode({ width: 1, height: 1, channels: 3, data: Uint8Array.of(200, 120, 40) }));

const isLit = (red, _, blue) => red > blue;
const isDark = (red, _, blue) => red < blue;
const isBlack = (red, _, blue) => red + blue === 0;
const isBulb = (...color) => Math.min(...color) === 255;
const isShutDoor = (red, green, blue, alpha) => alpha === 255 && red > green && green > blue;
const isStone = (red, _, blue, alpha) => alpha === 255 && blue > red;
const isClear = (...color) => color[3] === 0;

async function serve() {
  const server = spawn(process.execPath, ['scripts/playground.js'], { cwd: ROOT });
  onTestFinished(() => void server.kill());
  return String((await once(server.stdout, 'data'))[0]).trim();
}

/** The page with `MAP` open and its torches out, and ways to work it in map units. */
async function openPlayground(options = {}) {
  const page = await openPage({ viewport: { width: 900, height: 500 }, reducedMotion: 'reduce', ...options });
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  onTestFinished(() => expect(errors).toEqual([]));
  await page.goto(await serve());

  const choose = (name, text) =>
    page.setInputFiles('#file', { name, mimeType: 'text/plain', buffer: Buffer.from(text) });
  const says = (text) => page.getByText(text).waitFor();
  const load = (name, text) => choose(name, text).then(() => says(`${name}, `));
  const shareOf = async (x, y) => {
    const size = await page.locator('#picture').evaluate(({ width, height }: HTMLCanvasElement) => ({ width, height }));
    const pixel = new Camera({ ...SIZE, cells: true }, size).toPixel({ x, y });
    return [pixel.x / size.width, pixel.y / size.height];
  };
  const at = async (x, y): Promise<[number, number]> => {
    const [box, [across, down]] = [await page.locator('#overlay').boundingBox(), await shareOf(x, y)];
    return [box.x + across * box.width, box.y + down * box.height];
  };
  const colorAt = async (x, y, id = '#picture') =>
    page
      .locator(id)
      .evaluate(
        (canvas: HTMLCanvasElement, [across, down]) => [
          ...canvas.getContext('2d').getImageData(across * canvas.width, down * canvas.height, 1, 1).data,
        ],
        await shareOf(x, y),
      );
  const sees = (x, y, holds, id = '#picture') =>
    until(async () => holds(...(await colorAt(x, y, id))), `${holds.name} at ${x},${y}`);
  const click = async (x, y, options = {}) => page.mouse.click(...(await at(x, y)), options);
  const drag = async (from: [number, number], to: [number, number]) => {
    await page.mouse.move(...(await at(...from)));
    await page.mouse.down();
    await page.mouse.move(...(await at(...to)));
    await page.mouse.up();
  };
  const check = (name) => page.locator(`input[name=${name}], input[value=${name}]`).check();
  const picture = () => page.locator('#picture').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  const changes = async (act) => {
    const before = await picture();
    await act();
    await until(async () => (await picture()) !== before, String(act));
  };
  await says('playground.txt, ');
  await load('map.txt', MAP);
  await sees(2.5, 2.5, isBulb);
  const press = async (...keys) => {
    for (const key of keys) await page.keyboard.press(key);
  };
  return { page, press, choose, says, load, at, colorAt, sees, click, drag, check, changes };
}

test('the server gives the examples and the library, and nothing else', async () => {
  const url = await serve();
  const statusOf = async (path) => (await fetch(new URL(path, url))).status;
  for (const path of ['/', 'playground/style.css', '/dist/index.js?v=1']) expect(await statusOf(path)).toBe(200);
  for (const path of ['/package.json', '..%2Fpackage.json', 'playground/']) expect(await statusOf(path)).toBe(404);
});

describe.runIf(has('chromium'))('the playground in Chromium', () => {
  test('a mouse works lights, doors, fog and the spade', async () => {
    const { page, load, sees, click, drag, check, changes } = await openPlayground();
    await click(5.5, 2.5);
    await sees(8, 2.5, isDark);
    await sees(5.5, 2.5, isShutDoor, '#overlay');
    await click(9.5, 3.5);
    await sees(9.5, 3.5, isBulb);
    await click(9.5, 3.5, { button: 'right' });
    await sees(9.5, 3.5, (...color) => !isBulb(...color));

    await check('fog');
    await sees(8, 2.5, isBlack);
    await changes(() => check('rays'));
    await click(5.05, 2.5);
    await sees(8, 2.5, isLit);
    await sees(5.5, 2.5, isClear, '#overlay');
    await page.locator('[name=fog]').uncheck();
    await page.locator('[name=rays]').uncheck();

    // Each stroke is a single move, and only its middle crosses the wall.
    await drag([2.5, 2.5], [2.5, 4.5]);
    await sees(2.5, 4.5, isBulb);
    await sees(8, 4.5, isDark);
    await check('dig');
    await drag([3.5, 4.5], [9.5, 4.5]);
    await sees(8, 4.5, isLit);
    await check('build');
    await drag([6.5, 1.5], [6.5, 5.5]);
    await sees(8, 4.5, isDark);

    await check('dig');
    await load('room.dd2vtt', UVTT);
    await sees(4, 2.5, isLit);
    await sees(8, 2.5, isDark);
    await drag([4.5, 2.5], [9.5, 2.5]);
    await sees(8, 2.5, isLit);
    await sees(7, 5.5, isDark);

    await load('art.dd2vtt', JSON.stringify({ ...JSON.parse(UVTT), image: PNG.toString('base64') }));
    await check('build');
    await drag([4.5, 1.5], [8.5, 1.5]);
    await sees(8.5, 1.5, isStone, '#overlay');
    await check('fog');
    await sees(8.5, 1.5, isClear, '#overlay');
    await sees(4.5, 1.5, isStone, '#overlay');
    await check('dig');
    await click(4.5, 1.5);
    await sees(4.5, 1.5, isClear, '#overlay');
  });

  test('a shut door stops paths, light and sight, whatever is clicked or pressed', async () => {
    const { page, press, says, at, colorAt, sees, click, check } = await openPlayground();
    const isWay = (red, _, blue, alpha) => alpha === 255 && blue > red;
    await page.mouse.move(...(await at(9.5, 4.5)));
    await sees(9.5, 4.5, isWay, '#overlay');
    await click(5.5, 2.5);
    await page.mouse.move(...(await at(7.5, 4.5)));
    await sees(4.75, 4.5, isWay, '#overlay');
    await press('d');

    const isBrightAt = async (x) => Math.max(...(await colorAt(x, 2.5)).slice(0, 3)) > 80;
    const lightsOneRoom = () => until(async () => (await isBrightAt(4)) !== (await isBrightAt(7)), 'one lit room');
    // The tip of the open door, and the middle of its swing.
    for (const [x, y] of [
      [6.4, 2.35],
      [6.1, 2.7],
    ]) {
      await click(x, y);
      await sees(5.5, 2.5, isShutDoor, '#overlay');
      await press('d');
      await sees(5.5, 2.5, isClear, '#overlay');
    }

    await page.locator('[value=lights]').click();
    await press('n', 'ArrowRight', 'ArrowRight', 'ArrowRight');
    await sees(5.5, 2.5, isBulb);
    await press('d');
    await sees(5.5, 2.5, isShutDoor, '#overlay');
    await lightsOneRoom();

    await page.getByLabel('Scene').selectOption('candles');
    await press('Delete', 'd');
    await page.getByLabel('Scene').selectOption('map');
    await sees(5.5, 2.5, isShutDoor, '#overlay');
    await lightsOneRoom();
    await press('Delete');
    await click(2.5, 2.5);
    await press('ArrowRight', 'ArrowRight', 'ArrowRight');
    await sees(4.5, 2.5, (...color) => !isBulb(...color));
    await lightsOneRoom();

    await press('Delete');
    await click(2.5, 2.5);
    await click(9.5, 3.5);
    await check('fog');
    await press('Space', 'n');
    await sees(9.5, 3.5, isBlack);
    await press('Delete');
    await says('There is no viewer');
    await click(8.5, 1.5);
    await click(3.5, 3.5);
    await sees(3.5, 3.5, isBulb);
    await sees(9.5, 3.5, isBlack);
  });

  test('the keys alone do the same, and the controls say what they do', async () => {
    const { page, press, says, sees, check, changes } = await openPlayground();
    await press('d');
    await sees(8, 2.5, isDark);
    await press('n', 'ArrowDown', 'ArrowDown', 'ArrowRight');
    await sees(3.5, 4.5, isBulb);
    await press('Delete');
    await says(/^0 lights/);
    await press('ArrowRight', 'Space');
    await sees(4.5, 4.5, isBulb);
    await sees(8, 4.5, (_, __, blue) => blue < 40);
    await page.locator('[value=lights]').press('ArrowRight');
    await page.locator('#overlay').press('Shift+ArrowRight');
    await sees(8, 4.5, (_, __, blue) => blue > 60);

    await changes(() => page.getByLabel('Algorithm').selectOption('pixels'));
    await says('pixels × walls');
    await says(/\d ms a light/);
    await page.getByLabel('Algorithm').selectOption('exact');
    await changes(() => check('torches'));
    await changes(() => 'a torch flickers by itself');
    await page.getByLabel('Scene').selectOption('fireplace');
    await until(async () => (await page.getAttribute('#picture', 'width')) === '400');
    await sees(6, 5, (red, _, blue) => red > 2 * blue);
  });

  test('a finger may land 20 pixels off, two zoom, and the page fits a phone either way up', async () => {
    const { page, says, at, sees, check } = await openPlayground({
      viewport: { width: 390, height: 760 },
      hasTouch: true,
    });
    const session = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      session.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    const [x, y] = await at(2.5, 2.5);
    await touch('touchStart', [x - 20, y]);
    await touch('touchMove', await at(3.5, 4.5));
    await touch('touchEnd');
    await sees(3.5, 4.5, isBulb);
    await page.touchscreen.tap(...(await at(5.5, 2.5)));
    await sees(5.5, 2.5, isShutDoor, '#overlay');
    await page.getByRole('button', { name: 'Remove light' }).tap();
    await says(/^0 lights/);

    // Zoomed in on the door, its bar covers the middle of the view and a point well to the side.
    const showsLargeDoor = () =>
      page.locator('#overlay').evaluate((canvas: HTMLCanvasElement) => {
        const { width, height } = canvas;
        const side = 0.04 * Math.min(width, 2 * height);
        return [-side, side].every(
          (dx) => canvas.getContext('2d').getImageData(width / 2 + dx, height / 2, 1, 1).data[0] === 0xf0,
        );
      });
    await check('build');
    const [[doorX, doorY], [middleX, middleY]] = [await at(5.5, 2.5), await at(6, 3)];
    await touch('touchStart', [doorX - 20, doorY]);
    await touch('touchStart', [doorX - 20, doorY], [doorX + 20, doorY]);
    await touch('touchMove', [middleX - 160, middleY], [middleX + 160, middleY]);
    await touch('touchEnd');
    await until(showsLargeDoor, 'a large door');

    for (const size of [page.viewportSize(), { width: 760, height: 300 }]) {
      await page.setViewportSize(size);
      await page.locator('#keys dd').last().scrollIntoViewIfNeeded();
      for (const id of ['#overlay', '#keys dd:last-child']) {
        const { x, y, width, height } = await page.locator(id).boundingBox();
        expect(Math.min(x, y, size.width - x - width, size.height - y - height)).toBeGreaterThan(-1);
      }
    }
    await until(async () => Number(await page.getAttribute('#overlay', 'width')) > 400, 'a wider stage');
    await until(showsLargeDoor, 'the same zoom');
  });

  test('the last file wins, and a bad one gets a plain message', async () => {
    const { page, press, choose, says, load, sees } = await openPlayground();
    await page.evaluate(() => {
      const file = new File([], 'slow.txt');
      file.arrayBuffer = () => new Promise((finish) => Object.assign(window, { finish }));
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(file);
      document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
    });
    await says('Loading slow.txt');
    await load('quick.txt', MAP);
    await page.evaluate(`finish(new TextEncoder().encode('####\\n#@.#\\n####').buffer);
      (async () => { for (let frame = 0; frame < 5; frame++) await new Promise(requestAnimationFrame); })()`);
    expect(await page.textContent('#status')).toBe('quick.txt, 12 × 6');
    expect(await page.inputValue('#file')).toBe('');

    await choose('drawing.svg', '<svg></svg>');
    await says(/^Cannot open drawing.svg: .*SVG/);
    await page.getByRole('button', { name: 'Dismiss' }).click();
    expect(await page.isVisible('#alert')).toBe(false);
    await choose('art.dd2vtt', JSON.stringify({ ...JSON.parse(UVTT), image: 'iVBORw0KGgoAAAANSUhEUgAA' }));
    await says('its image is damaged');
    await press('Escape');
    expect(await page.isVisible('#alert')).toBe(false);
    await sees(2.5, 2.5, isBulb);

    await choose('odd.map', 'type octile\nheight 2\nwidth 3\nmap\nq..\n..q\n');
    await says('name the walls with the “walls” field');
    await page.getByLabel('walls').click();
    await press('d', 'Backspace', 'q', 'Enter');
    await says('odd.map, 3 × 2');
    expect(await page.textContent('#error')).toBe('');

    const tileset = { type: 'tileset', name: 'tiles', image: 'tiles.png', tilewidth: 1, tileheight: 1, tilecount: 1 };
    const size = { width: 2, height: 2, tilewidth: 1, tileheight: 1, orientation: 'orthogonal' };
    const layers = [{ type: 'tilelayer', name: 'walls', width: 2, height: 2, data: [1, 0, 0, 0] }];
    const map = { type: 'map', ...size, layers, tilesets: [{ firstgid: 1, source: 'tiles.json' }] };
    for (const name of ['tiled.tmj', 'tiled.json']) {
      const files = { 'tiles.png': PNG, 'tiles.json': JSON.stringify(tileset), [name]: JSON.stringify(map) };
      await page.setInputFiles(
        '#file',
        Object.entries(files).map(([name, content]) => ({ name, mimeType: '', buffer: Buffer.from(content) })),
      );
      await says(`${name}, 2 × 2`);
    }
  });
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { expect, onTestFinished, test } from 'vitest';
import { sharedBrowser } from '../support/browser.js';
import { ROOT, has } from '../support/cli.js';

const openPage = sharedBrowser({ webgl: true });
const lamps = [
  { x: 6.3, y: 5.4, range: 9 },
  { x: 14.2, y: 4.5, range: 7, color: 0x68aeff, intensity: 2 },
  { x: 9.5, y: 7.5, color: 0xff7088, direction: 3.5, fov: 1, glow: 3 },
  { x: 5.5, y: 10.5, range: 4, shadows: false, steady: true, color: 0x80e898 },
];
const soft = { x: 5.6, y: 4.4, range: 9, softness: 0.6 };
const torch = { x: 13.5, y: 4.5, range: 8, torch: true };
const walk = [15.5, 12.5, 8.5].map((x) => ({ x, y: 5.3, range: 6 }));
const SCENES = {
  plain: { options: { lights: lamps, ambient: 0x202838 } },
  'soft, torch and plain': { options: { lights: [soft, torch, lamps[3]] } },
  'few colours': { options: { lights: lamps, color: '16' } },
  fog: { options: { lights: [...lamps, soft, torch], ambient: 0.2 }, walk },
  'unseen lights': { options: { lights: lamps, unseenLights: true }, walk },
};

/** Runs in the page. Gives the mean difference of a channel, and the share of channels that differ by over 12 of 255. */
async function compare({ options, walk = [] }) {
  const { Lighting, Visibility, parseMap, lightPainter } = window.modules;
  const lighting = new Lighting(new Visibility(parseMap(await (await fetch('playground.txt')).text())), options);
  for (const viewer of walk) Object.assign(lighting, { viewers: [viewer] }).explore();
  const [width, height, camera] = [480, 300, { scale: 24, offsetX: -13, offsetY: 7 }];
  const software = new ImageData(width, height);
  lighting.drawLightMap(software, camera);
  const canvas = new OffscreenCanvas(width, height);
  const paint = lightPainter(canvas);
  // Nothing of an earlier frame may remain.
  paint(lighting.triangles(canvas));
  paint(lighting.triangles(canvas, camera));
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const colors = (rgba) => Array.from(rgba).filter((_, at) => at % 4 < 3);
  const [ours, theirs] = [colors(data), colors(software.data)];
  const mean = (of) => ours.reduce((sum, value, at) => sum + of(Math.abs(value - theirs[at]), value), 0) / ours.length;
  return { error: mean((gap) => gap), far: mean((gap) => gap > 12), brightness: mean((_, value) => value) };
}

test.runIf(has('chromium'))('WebGL draws the triangles as drawLightMap draws the frame', async () => {
  const server = spawn(process.execPath, ['scripts/playground.js'], { cwd: ROOT });
  onTestFinished(() => void server.kill());
  const address = new URL('webgl.html', String((await once(server.stdout, 'data'))[0]).trim());
  const page = await openPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error.message));
  // The page gets one frame, since SwiftShader is slow.
  await page.addInitScript(`{
    const request = requestAnimationFrame;
    window.firstFrame = new Promise((resolve) => {
      window.requestAnimationFrame = (draw) => {
        window.requestAnimationFrame = () => 0;
        request((time) => (resolve(), draw(time)));
      };
    });
  }`);
  await page.goto(address.href);
  await page.evaluate('firstFrame');
  await page.evaluate(
    `Promise.all([import('../dist/index.js'), import('./webgl.js')]).then((all) => { window.modules = Object.assign({}, ...all); })`,
  );
  for (const [name, scene] of Object.entries(SCENES)) {
    const { error, far, brightness } = await page.evaluate(compare, scene);
    expect.soft(brightness, name).toBeGreaterThan(15);
    expect.soft(error, name).toBeLessThan(0.7);
    expect.soft(far, name).toBeLessThan(0.007);
  }
  expect(errors).toEqual([]);
});

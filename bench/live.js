import pty from '@lydell/node-pty';
import { spawnSync } from 'node:child_process';
import { readFileSync, statSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as sleep } from 'node:timers/promises';
import { CLI, fromRoot, hasShared, heading, row, sharedMap, skip, viewpoints } from './measure.js';

export const PROBED = ['--import', fromRoot('bench/probe.js'), CLI];
const LINK_BYTES_PER_MS = 200;
/** A terminal's name and attributes. */
const ANSWERS = { kitty: '\x1bP>|kitty(0.26.5)\x1b\\\x1b[?62;c', sixel: '\x1b[?63;4c' };

/** The real command on a 200×50 pseudo-terminal. */
function launch(probe, ...args) {
  const env = { ...process.env, COLORTERM: 'truecolor', FORCE_COLOR: '3', FIRE2D_PROBE: probe };
  const child = pty.spawn(process.execPath, [...PROBED, ...args], { cols: 200, rows: 50, env, encoding: null });
  const live = { child, frames: 0, ended: new Promise((resolve) => child.onExit(resolve)) };
  child.onData((bytes) => (live.frames += bytes.toString('latin1').split('?2026h').length - 1));
  const read = async () => {
    writeFileSync(probe, '');
    child.kill('SIGUSR2');
    const { frames } = live;
    do await sleep(50);
    while (statSync(probe).size === 0);
    return { ...JSON.parse(readFileSync(probe, 'utf8')), frames };
  };
  live.usage = async (milliseconds) => {
    const before = await read();
    await sleep(milliseconds);
    const after = await read();
    const cpu = after.cpu - before.cpu;
    const [wall, frames] = [after.wall - before.wall, after.frames - before.frames];
    return { percent: (100 * cpu) / wall, perFrame: cpu / frames, fps: (1000 * frames) / wall };
  };
  live.quit = () => (child.write('q'), live.ended);
  return live;
}

async function processor(probe) {
  const fluid = launch(probe, 'fire');
  await sleep(4000);
  row('--style fluid at 30 fps', `${(await fluid.usage(8000)).percent.toFixed(1)}% of a core`);
  await fluid.quit();

  const fire = launch(probe, 'fire', '--style', 'flame');
  await sleep(4000);
  const { percent } = await fire.usage(8000);
  row('--style flame at 30 fps', `${percent.toFixed(1)}% of a core`, '', 'under 4.4%', percent < 4.4);
  fire.child.write(' ');
  const paused = (await fire.usage(2000)).percent;
  row('fire, paused', `${paused.toFixed(2)}% of a core`, '', 'about none', paused < 0.5);
  await fire.quit();

  const light = launch(probe, 'light', '--interactive');
  await sleep(1000);
  const still = (await light.usage(2000)).percent;
  row('a still light', `${still.toFixed(2)}% of a core`, '', 'about none', still < 0.5);
  await light.quit();
}

/** By default a display drops pixels until it is cheap enough, so it is timed at a fixed size too. */
async function realPixels(probe) {
  for (const display of ['kitty', 'sixel']) {
    for (const size of [undefined, '640x360']) {
      const scene = launch(probe, 'fire', '--scene', 'fireplace', '-g', display, ...(size ? ['--size', size] : []));
      let width;
      scene.child.onData((bytes) => {
        if (bytes.includes('\x1b[c')) scene.child.write(ANSWERS[display]);
        const png = /;(iVBORw0KGgo.{21})/.exec(bytes.toString('latin1'))?.[1];
        if (png) width = Buffer.from(png, 'base64').readUInt32BE(16);
      });
      await sleep(size ? 4000 : 14_000);
      const { percent, fps } = await scene.usage(4000);
      row(
        `the fireplace in ${display}, ${size ?? 'by default'}`,
        `${percent.toFixed(0)}% of a core`,
        `${fps.toFixed(0)} frames a second${width ? `, ${width} pixels wide` : ''}`,
        size ? '' : '30 at 29%',
        fps > 29 && percent <= 29,
      );
      await scene.quit();
    }
  }
}

async function sixteenLights(probe) {
  const map = sharedMap('Berlin_0_512.map');
  const lights = viewpoints(map)
    .slice(0, 16)
    .flatMap((point) => ['--at', point.join()]);
  const light = launch(probe, 'light', '--interactive', '--map', map, ...lights);
  await sleep(1000);
  let turn = 0;
  const mouse = setInterval(() => {
    turn += 0.02;
    light.child.write(`\x1b[<35;${Math.round(100 + 40 * Math.cos(turn))};${Math.round(25 + 20 * Math.sin(turn))}M`);
  }, 1000 / 60);
  for (const [view, keys] of [
    ['the whole map', ''],
    ['zoomed in', '+++'],
  ]) {
    light.child.write(keys);
    await sleep(2000);
    const { perFrame } = await light.usage(3000);
    row(
      `16 lights on Berlin, ${view}`,
      `${perFrame.toFixed(2)} ms a frame`,
      '',
      'under 4.17 ms',
      perFrame < 1000 / 60 / 4,
    );
  }
  clearInterval(mouse);
  await light.quit();
}

function throttle({ child }) {
  child.onData((bytes) => {
    child.pause();
    setTimeout(() => child.resume(), bytes.length / LINK_BYTES_PER_MS);
  });
}

async function secondsBehindLink(probe, duration) {
  const fire = launch(probe, 'fire', '--duration', String(duration));
  const start = performance.now();
  throttle(fire);
  await fire.ended;
  return (performance.now() - start) / 1000;
}

async function slowLink(probe) {
  // Both runs pay for starting and for the link's last bytes, so their difference is the fire's own time.
  const seconds = (await secondsBehindLink(probe, 12)) - (await secondsBehindLink(probe, 2));
  row('10 s more of fire behind 200 KB/s', `${seconds.toFixed(2)} s`, '', 'real speed', Math.abs(seconds - 10) < 0.5);

  const endless = launch(probe, 'fire');
  throttle(endless);
  await sleep(2000);
  const pressed = performance.now();
  await endless.quit();
  const wait = performance.now() - pressed;
  row('q behind 200 KB/s', `${wait.toFixed(0)} ms`, '', 'under 500 ms', wait < 500);
}

function memory(probe) {
  const [minute, hour] = [60, 3600].map((seconds) => {
    const args = [
      ...PROBED,
      'fire',
      '--width',
      '200',
      '--height',
      '50',
      '--duration',
      String(seconds),
      '-o',
      '/dev/null',
    ];
    spawnSync(process.execPath, args, { env: { ...process.env, FIRE2D_PROBE: probe } });
    return JSON.parse(readFileSync(probe, 'utf8')).megabytes;
  });
  row(
    "peak memory over an hour's frames",
    `${hour.toFixed(0)} MB`,
    `over a minute's: ${minute.toFixed(0)} MB`,
    'flat',
    hour < 1.25 * minute,
  );
}

export default async function run(scratch) {
  const probe = join(scratch, 'probe.json');
  heading('Live, on a 200x50 pseudo-terminal');
  await processor(probe);
  await realPixels(probe);
  if (hasShared) await sixteenLights(probe);
  else skip('16 lights on Berlin', 'needs ../shared');
  await slowLink(probe);
  memory(probe);
}

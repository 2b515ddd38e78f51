import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { describe, expect, onTestFinished, test } from 'vitest';
import { ROOT, has, scratch, until } from '../support/cli.js';
import { Screen, framesOf } from '../support/screen.js';
import { Shell } from '../support/shell.js';

test('examples/burn.js puts a fire on a terminal', async () => {
  const text = execFileSync(process.execPath, ['examples/burn.js'], {
    cwd: ROOT,
    encoding: 'utf8',
    maxBuffer: 2 ** 26,
  });
  const screen = new Screen(80, 24);
  await screen.write(text);
  expect(framesOf(text)).toHaveLength(60);
  expect(screen.pixels().filter((color) => color >> 16 > 200).length).toBeGreaterThan(300);
});

const PROBE = `<script type="module">
  import { Visibility, parseMap, polygonArea } from '../dist/index.js';
  setTimeout(() => {
    const { data } = document.querySelector('canvas').getContext('2d').getImageData(0, 159, 320, 1);
    const area = polygonArea(new Visibility(parseMap('#####\\n#...#\\n#####')).polygon(1.5, 1.5));
    document.title = JSON.stringify({ area, reddest: Math.max(...data.filter((_, at) => at % 4 === 0)) });
  }, 200);
</script>`;

test.skipIf(!has('chromium'))('examples/canvas.html burns in Chromium, where visibility works too', async () => {
  const files = {
    '/examples/canvas.html': ['text/html', readFileSync(join(ROOT, 'examples/canvas.html'), 'utf8') + PROBE],
    '/dist/index.js': ['text/javascript; charset=utf-8', readFileSync(join(ROOT, 'dist/index.js'))],
  };
  const server = createServer(({ url }, response) => {
    const [type, body] = files[url] ?? ['text/plain', ''];
    response.writeHead(body ? 200 : 404, { 'content-type': type }).end(body);
  });
  await once(server.listen(0, '127.0.0.1'), 'listening');
  onTestFinished(() => void server.close());

  const flags = [
    'headless',
    'disable-gpu',
    'disable-quic',
    'no-first-run',
    'disable-background-networking',
    'disable-component-update',
    'disable-sync',
    'dump-dom',
    'virtual-time-budget=500',
    `user-data-dir=${scratch()}`,
  ];
  if (process.getuid?.() === 0) flags.push('no-sandbox');
  const url = `http://127.0.0.1:${server.address().port}/examples/canvas.html`;
  const { stdout } = await promisify(execFile)('chromium', [...flags.map((flag) => `--${flag}`), url]);
  expect(JSON.parse(/<title>(.*)<\/title>/.exec(stdout)[1])).toEqual({ area: 3, reddest: 255 });
});

describe('examples/dungeon.js', () => {
  const ARROWS = { '^': '\x1b[A', v: '\x1b[B', '>': '\x1b[C', '<': '\x1b[D' };

  async function start() {
    const shell = await Shell.open(100, 30);
    shell.type(`"$NODE" ${join(ROOT, 'examples/dungeon.js')}\r`);
    await shell.moreFrames();
    const play = async (keys, status) => {
      shell.type(keys.replace(/./g, (key) => ARROWS[key] ?? key));
      await until(async () => status.test((await shell.topLine()) + shell.output.slice(-60)), String(status));
    };
    return { shell, play };
  }

  test('can be won, with doors, a pick and a snuffed torch', async () => {
    const { shell, play } = await start();
    const shown = () => shell.screen.pixels().filter((color) => color > 0).length;
    await play('', /hidden.*gems 0\/3/);
    const firstRoom = shown();
    await play('>>vvvvvv', /^lit/);
    await until(() => shown() > 1.5 * firstRoom);
    await play('s', /hidden.*torch goes out/);
    await play('<<vvvvvvdvvv>>', /gems 1\/3 {2}picks 3/);
    const [up, right, down] = [...'^>v'].map((arrow) => (count) => arrow.repeat(count));
    const toSecondGem = right(11) + up(2) + right(4) + down(2) + right(11) + up(14);
    await play(`${toSecondGem}v${right(10)}vv><${down(10)}${right(3)}`, /got away/);
    expect(await shell.status()).toBe(0);
    expect(shell.screen.state()).toMatchObject({ screen: 'normal', isCursorHidden: false });
  });

  test('can be lost, by standing in the light before a guard', async () => {
    const { play } = await start();
    await play('vv>>>>>>>^>>>>>>>>vv', /A guard caught you/);
  });
});

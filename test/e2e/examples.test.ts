import { execFile, execFileSync } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, onTestFinished, test } from 'vitest';
import { ROOT, isInstalled, scratch } from '../support/cli.js';
import { Screen, framesOf } from '../support/screen.js';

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

test.skipIf(!isInstalled('chromium'))(
  'examples/canvas.html burns in Chromium, where visibility works too',
  async () => {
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
  },
);

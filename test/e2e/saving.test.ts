import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import { join } from 'node:path';
import { GifReader } from 'omggif';
import { expect, test } from 'vitest';
import { CLI, ENV, LEVEL, fire2d, has, scratch, until } from '../support/cli.js';
import { Shell } from '../support/shell.js';

const FIRE = 'fire --seed 1 --width 30 --height 8 --frames 4';
const sh = (script, cwd) =>
  spawnSync('bash', ['-c', script, process.execPath, CLI], { cwd, env: ENV, encoding: 'utf8' });

async function interrupt(cwd) {
  const child = spawn(process.execPath, [CLI, ...'fire --frames 1000000 --scale 1 -o out.gif'.split(' ')], { cwd });
  await until(() =>
    fs.readdirSync(cwd).some((name) => name.startsWith('.') && fs.statSync(join(cwd, name)).size > 20_000),
  );
  child.kill('SIGINT');
  expect(await once(child, 'exit')).toEqual([null, 'SIGINT']);
}

function expectWholeGif(path) {
  const bytes = fs.readFileSync(path);
  expect(new GifReader(bytes).numFrames()).toBeGreaterThan(1);
  expect(bytes.at(-1)).toBe(0x3b);
}

test('Ctrl-C leaves a valid, shorter file, and never in place of an existing one', async () => {
  const cwd = scratch();
  await interrupt(cwd);
  expectWholeGif(join(cwd, 'out.gif'));
  fs.writeFileSync(join(cwd, 'out.gif'), 'precious');
  await interrupt(cwd);
  expect(fs.readdirSync(cwd)).toEqual(['out.gif', 'out.partial.gif']);
  expect(fs.readFileSync(join(cwd, 'out.gif'), 'utf8')).toBe('precious');
  expectWholeGif(join(cwd, 'out.partial.gif'));
});

test.each([
  ['a sheet is packed', 'out.png --sheet 2', 'node:zlib', 'deflateSync'],
  ['the file is flushed', 'out.gif', 'node:fs', 'fsyncSync'],
  ...(has('ffmpeg') ? [['a video is finished', 'out.mp4', 'node:fs', 'createReadStream']] : []),
])('Ctrl-C after the last frame, while %s, keeps the old file', async (_, output, module, step) => {
  const shell = await Shell.open();
  const name = output.split(' ')[0];
  fs.writeFileSync(join(shell.folder, name), 'precious');
  // The step goes on only when the key has been pressed.
  const stall = `const [fs, owner] = [require('fs'), require('${module}')], step = owner.${step};
    owner.${step} = (...args) => { fs.writeSync(2, 'stalled'); while (!fs.existsSync('go')); return step(...args); };`;
  fs.writeFileSync(join(shell.folder, 'stall.cjs'), stall);
  shell.type(`"$NODE" -r ./stall.cjs "$CLI" ${FIRE} -o ${output}\r`);
  await until(() => shell.output.includes('stalled'));
  shell.type('\x03');
  await until(() => shell.output.includes('^C'));
  fs.writeFileSync(join(shell.folder, 'go'), '');
  expect(await shell.status()).toBe(130);
  expect(fs.readFileSync(join(shell.folder, name), 'utf8')).toBe('precious');
  expect(fs.readdirSync(shell.folder)).toContain(name.replace('.', '.partial.'));
});

test.each(['out.ans', '%d.png'])('a failed write of %s leaves what was there', (name) => {
  const cwd = scratch();
  const existing = name.replace('%d', '1');
  fs.writeFileSync(join(cwd, existing), 'precious');
  const { status, stderr } = sh(`trap '' XFSZ; ulimit -f 4; "$0" "$1" fire -o ${name}`, cwd);
  expect([status, stderr]).toEqual([1, 'fire2d: cannot write: file too large\n']);
  expect(fs.readdirSync(cwd)).toEqual([existing]);
  expect(fs.readFileSync(join(cwd, existing), 'utf8')).toBe('precious');
});

test('replaces the file behind a link, and keeps its permissions', () => {
  const cwd = scratch();
  fs.writeFileSync(join(cwd, 'real.ans'), 'old', { mode: 0o600 });
  fs.symlinkSync('real.ans', join(cwd, 'link.ans'));
  fire2d(`${FIRE} -o link.ans`, { cwd });
  expect(fs.readFileSync(join(cwd, 'real.ans'), 'utf8')).toBe(fire2d(FIRE).text);
  expect(fs.statSync(join(cwd, 'real.ans')).mode & 0o777).toBe(0o600);
});

test('writes to /dev/stdout and to a named pipe', () => {
  const { text } = fire2d(FIRE);
  expect(fire2d(`${FIRE} -o /dev/stdout`).text).toBe(text);
  expect(sh(`mkfifo pipe; cat pipe & "$0" "$1" ${FIRE} -o pipe; wait; test -p pipe`, scratch())).toMatchObject({
    status: 0,
    stdout: text,
  });
});

test.each([
  'light --map in.txt -o in.txt',
  'light --map in.txt -o ./link.txt',
  'light --map - -o in.txt < in.txt',
  'fire --mask in.txt -o in.txt',
])('%s does not overwrite its input', (command) => {
  const cwd = scratch();
  fs.copyFileSync(LEVEL, join(cwd, 'in.txt'));
  fs.symlinkSync('in.txt', join(cwd, 'link.txt'));
  expect(sh(`"$0" "$1" ${command}`, cwd)).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('is the input too'),
  });
  expect(fs.readFileSync(join(cwd, 'in.txt'))).toEqual(fs.readFileSync(LEVEL));
});

test('--watch writes its file again on each save', async () => {
  const cwd = scratch();
  const save = (row) => fs.writeFileSync(join(cwd, 'map.txt'), `#####\n${row}\n#####\n`);
  const areaIs = (area) =>
    fs.existsSync(join(cwd, 'out.json')) && fs.readFileSync(join(cwd, 'out.json'), 'utf8').includes(`"area":${area}`);
  save('#...#');
  const child = spawn(process.execPath, [CLI, ...'light --map map.txt --at 1,1 --watch -o out.json'.split(' ')], {
    cwd,
  });
  try {
    await until(() => areaIs(3));
    await until(() => (save('#..##'), areaIs(2)));
  } finally {
    child.kill();
  }
});

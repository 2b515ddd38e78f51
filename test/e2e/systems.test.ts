import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, test } from 'vitest';
import { fire2d, scratch, until } from '../support/cli.js';
import { sixelImages } from '../support/images.js';
import { Shell } from '../support/shell.js';

const FIRE2D = '"$NODE" "$CLI"';

/** The environment in which Node gives another system's name. */
const posingAs = (platform) => ({
  NODE_OPTIONS: `--import=data:text/javascript,Object.defineProperty(process,'platform',{value:'${platform}'})`,
});

function writeProgram(folder, name, text) {
  writeFileSync(join(folder, name), text, { mode: 0o755 });
  return join(folder, name);
}

describe('run on Windows', () => {
  /** With `npm.cmd` on the path, and a cmd.exe that prints its arguments, one to a line. */
  function runOnWindows(words, status = 0) {
    const folder = scratch();
    const printArguments = `#!/bin/sh\nprintf '%s\\n' "$@"\nexit ${status}\n`;
    const batchFile = writeProgram(folder, 'npm.cmd', '@echo off\r\n');
    // npm also installs a shell script, which Windows cannot run.
    writeProgram(folder, 'npm', '#!/bin/sh\n');
    const comspec = writeProgram(folder, 'cmd.exe', printArguments);
    const env = { ...posingAs('win32'), PATH: folder, PATHEXT: '.exe;.cmd', comspec };
    const result = fire2d(['run', '--', ...words], { env });
    return { ...result, batchFile, lines: result.text.split('\n').slice(0, -1) };
  }

  test('npm.cmd runs through cmd.exe, and its status is passed on', () => {
    const { status, errors, lines, batchFile } = runOnWindows(['npm', 'test'], 1);
    expect({ status, errors }).toEqual({ status: 1, errors: '' });
    expect(lines.slice(-2)).toEqual(['/c', `""${batchFile}" "test""`]);
  });

  test.each(['a & b', 'a" & b & "', 'a | b > c', '%PATH%', '^', 'a\\', ''])('cmd.exe reads %j as text', (argument) => {
    const line = runOnWindows(['npm', argument]).lines.at(-1).slice(1, -1);
    // Each quote switches cmd.exe's quoting, inside which only variables are expanded.
    expect(line.replace(/"[^"]*"/g, '')).toBe(' ');
    // It expands them from left to right, and `%cd:~,%` is an empty substring.
    const expanded = line.replace(/%cd:~,%|%(PATH)%/g, (_, name) => (name ? 'expanded' : ''));
    expect(expanded.includes('%PATH%')).toBe(argument === '%PATH%');
  });

  test('a line break, which cannot be escaped, is refused', () => {
    expect(runOnWindows(['npm', 'a\nb'])).toMatchObject({
      status: 126,
      text: '',
      errors: 'fire2d: "npm" cannot be run; a batch file cannot take an argument with a line break\n',
    });
  });

  test('a missing command is reported as missing', () => {
    const errors = expect.stringContaining('cannot find the command "nope"');
    expect(runOnWindows(['nope'], 1)).toMatchObject({ status: 127, errors });
  });
});

test.each([
  [['sh', '-c', 'echo "$0"; exit 3', 'a & b'], 3, 'a & b\n'],
  [['sh', '-c', 'kill -PIPE $$'], 141, ''],
  [['no-such-program'], 127, ''],
  [['/dev/null'], 126, ''],
])('on macOS, run %j ends with %i', (words, status, text) => {
  expect(fire2d(['run', '--', ...words], { env: posingAs('darwin') })).toMatchObject({ status, text });
});

describe('a still in Windows Terminal', () => {
  const ATTRIBUTES = { 1.21: '\x1b[?61;6;7;14;21;22;23;24;28;32;42c', 1.22: '\x1b[?61;4;6;7;14;21;22;23;24;28;32;42c' };
  const open = (version, env) =>
    Shell.open(60, 16, {
      answer: (text, send) => send(text.endsWith('c') ? ATTRIBUTES[version] : text),
      env: { COLORTERM: '', WT_SESSION: '1', ...env },
    });

  test('has truecolor under WSL', async () => {
    const shell = await open(1.22);
    expect(await shell.run(`${FIRE2D} light`)).toContain('8;2;');
  });

  test.each([
    [1.21, 'auto', { images: 0, hasAsked: true }],
    [1.22, 'auto', { images: 1, hasAsked: true }],
    [1.22, 'sixel', { images: 1, hasAsked: false }],
    [1.22, 'blocks', { images: 0, hasAsked: false }],
  ])('%s with -g %s gives %j', async (version, graphics, expected) => {
    const shell = await open(version, posingAs('win32'));
    const printed = await shell.run(`${FIRE2D} light -H 4 -g ${graphics}`);
    expect({ images: sixelImages(printed).length, hasAsked: printed.includes('\x1b[c') }).toEqual(expected);
  });
});

test('on FreeBSD, whose ps reads all after an = as a header, q quits', async () => {
  const shell = await Shell.open();
  const ps = `#!/bin/sh
    while [ "$1" = -o ]; do
      columns="$columns -o \${2%%=*}=" headers="$headers\${2#*=}"
      shift 2
    done
    echo "$columns" > asked
    [ -z "$headers" ] || echo "$headers"
    exec /bin/ps $columns "$@"`;
  writeProgram(shell.folder, 'ps', ps);
  await shell.run(`export PATH="$PWD:$PATH" NODE_OPTIONS="${posingAs('freebsd').NODE_OPTIONS}"`);
  await shell.start('fire');
  shell.type('q');
  await until(() => shell.output.includes('\x1b[?1049l'));
  expect(await shell.status()).toBe(0);
  expect(readFileSync(join(shell.folder, 'asked'), 'utf8')).toContain('tpgid');
});

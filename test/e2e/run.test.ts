import { spawnSync } from 'node:child_process';
import { existsSync, readFileSync, statSync, writeFileSync, writeSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, onTestFinished, test } from 'vitest';
import { CLI, ENV, ROOT, fire2d, has, scratch, until } from '../support/cli.js';
import { kittyImages } from '../support/images.js';
import { stateOf } from '../support/shell.js';
import { PLACES, atPrompt, numbers, shellAfter, start, testInterruptions, transcript } from '../support/transcript.js';

describe.each(PLACES)('at the %s of the screen', (_, count) => {
  testInterruptions(count, 'run -- sh -c "seq 30; exec cat"', numbers(30), ['^C']);

  test('run passes every line once, with colours and progress bars, and the exit status', async () => {
    const shell = await shellAfter(count);
    writeFileSync(
      join(shell.folder, 'job'),
      String.raw`for n in $(seq 20); do printf '\r\033[K%s%%' $n; sleep 0.03; done; printf '\n\033[31mred\033[0m\n'; seq 600; exit 7`,
    );
    const before = await start(shell, 'f run sh job');
    expect(await atPrompt(shell)).toEqual([...before, '20%', 'red', ...numbers(600), '$']);
    const red = shell.screen.terminal.buffer.active.getLine(before.length + 1);
    expect(red.getCell(0).getFgColor()).toBe(1);
    expect(await shell.status()).toBe(7);
  });
});

describe('run', () => {
  test('gives the command the keyboard and the rows above the fire', async () => {
    const shell = await shellAfter(1);
    const before = await start(shell, `f run bash -c 'stty size; read -p "who? " a; echo hi $a'`);
    shell.type('q p\r');
    expect(await atPrompt(shell)).toEqual([...before, '12 60', 'who? q p', 'hi q p', '$']);
  });

  test('keeps what is typed before the command starts', async () => {
    const shell = await shellAfter(1);
    shell.type(`f run sh -c 'read a; echo "<$a>"'\rahead\r`);
    await until(() => shell.output.includes('<ahead>'));
    expect(await shell.status()).toBe(0);
  });

  test('gives the whole alternate screen to a program that takes it', async () => {
    const shell = await shellAfter(20);
    writeFileSync(
      join(shell.folder, 'job'),
      String.raw`read a; printf '\033[?1049h\033[H'; read a; stty size; read a; printf '\033[?1049l\0337\033[r\0338'; seq 30; read a`,
    );
    const before = await start(shell, 'f run sh job');
    shell.type('\r');
    await until(() => shell.screen.state().screen === 'alternate');
    shell.type('\r');
    await until(() => shell.screen.lines().includes('16 60'));
    expect(await transcript(shell)).not.toContain('(fire)');
    shell.type('\r');
    await shell.moreFrames(3);
    shell.type('\r');
    expect((await atPrompt(shell)).filter(Boolean)).toEqual([...before, ...numbers(30), '$']);
  });

  test('passes on a signal, and stops the command with itself', async () => {
    const shell = await shellAfter(1);
    writeFileSync(join(shell.folder, 'job'), 'echo $$ $PPID > pids; trap "exit 9" TERM; while :; do sleep 0.1; done');
    await start(shell, 'f run sh job');
    const [job, parent] = readFileSync(join(shell.folder, 'pids'), 'utf8').split(' ').map(Number);
    shell.type('\x1a');
    await atPrompt(shell);
    expect(stateOf(job)).toBe('T');
    await start(shell, 'fg');
    process.kill(parent, 'SIGTERM');
    expect(await shell.status()).toBe(9);
  });

  test('leaves Ctrl-Z to a shell that has a job in the foreground', async () => {
    const shell = await shellAfter(1);
    await start(shell, 'f run bash --norc --noediting');
    shell.type(`sh -c 'echo $$ > job; echo job"s" up; exec sleep 60'\r`);
    await until(() => shell.output.includes('jobs up'));
    shell.type('\x1a');
    await until(() => stateOf(Number(readFileSync(join(shell.folder, 'job'), 'utf8'))) === 'T');
    await shell.moreFrames();
    shell.type('kill -9 %1 $$\r');
    await until(() => shell.output.includes('Killed'));
  });

  test('into a pipe is just the command', () => {
    const input = Buffer.from(Array.from({ length: 256 }, (_, byte) => byte));
    expect(fire2d(['run', '--', 'sh', '-c', 'cat; echo oh >&2; exit 3'], { input })).toMatchObject({
      bytes: input,
      errors: 'oh\n',
      status: 3,
    });
    expect(fire2d(['run', 'echo', '$HOME;', '--help']).text).toBe('$HOME; --help\n');
  });

  test('says when there is no such command', async () => {
    expect(fire2d('run -- no-such-thing')).toMatchObject({
      status: 127,
      errors: expect.stringMatching(/^.*no-such-thing.*\n$/),
    });
    expect(fire2d(['run', join(ROOT, 'LICENSE')]).status).toBe(126);
    expect(await (await shellAfter(1)).run('f run no-such-thing; echo $?')).toMatch(/^.*cannot find.*\r\n127$/);
  });
});

/** Starts a shell script under `run`, and returns the process id of fire2d. */
function startJob(shell, script) {
  writeFileSync(join(shell.folder, 'job'), script);
  return shell.start('run sh job');
}

/** Types as much as the terminal takes now, and returns the rest. node-pty's own write would block the test. */
function offer(shell, bytes) {
  try {
    while (bytes.length > 0) bytes = bytes.subarray(writeSync(shell.child.fd, bytes));
  } catch (error) {
    if (error.code !== 'EAGAIN') throw error;
  }
  return bytes;
}

/** Waits until a count has grown and then stands still, and returns it. */
async function plateau(count) {
  let [last, repeats] = [0, 0];
  await until(() => {
    const now = count();
    [last, repeats] = [now, now === last && now > 0 ? repeats + 1 : 0];
    return repeats > 30;
  }, 'a standstill');
  return last;
}

describe('flow', () => {
  const PASTE = Buffer.from(numbers(300_000).join('é'));

  test('a paste of megabytes arrives whole in a command that prints as it reads', { timeout: 60_000 }, async () => {
    const shell = await shellAfter(1);
    await startJob(shell, `stty raw -echo; echo ready; head -c ${PASTE.length} | tee got`);
    await until(() => shell.output.includes('ready'));
    let rest = PASTE;
    await until(() => (rest = offer(shell, rest)).length === 0, 'the paste', 50_000);
    expect(await shell.status()).toBe(0);
    expect(readFileSync(join(shell.folder, 'got')).equals(PASTE)).toBe(true);
  });

  test('a paste that nobody reads stays in the terminal, and the fire and signals go on', async () => {
    const shell = await shellAfter(1);
    const pid = await startJob(shell, `stty raw -echo; trap 'touch termed' TERM; echo ready; sleep 60; sleep 60`);
    onTestFinished(() => process.kill(pid, 'SIGHUP'));
    await until(() => shell.output.includes('ready'));
    let rest = PASTE;
    expect(await plateau(() => PASTE.length - (rest = offer(shell, rest)).length)).toBeLessThan(500_000);
    await shell.moreFrames();
    process.kill(pid, 'SIGTERM');
    await until(() => existsSync(join(shell.folder, 'termed')));
  });

  /** Returns once the command, which logs all that it prints, has been made to wait. */
  async function stall(shell) {
    const pid = await startJob(shell, 'read a; seq 99999999 | tee log');
    shell.child.pause();
    shell.type('\r');
    const log = join(shell.folder, 'log');
    expect(await plateau(() => statSync(log, { throwIfNoEntry: false })?.size ?? 0)).toBeLessThan(1_000_000);
    return pid;
  }

  test('a stalled terminal holds the command back, and a signal ends both', async () => {
    const shell = await shellAfter(1);
    const pid = await stall(shell);
    process.kill(pid, 'SIGTERM');
    await until(() => ['', 'Z'].includes(stateOf(pid)));
    shell.child.resume();
    expect(await shell.status()).toBe(143);
  });

  test('Ctrl-C gets through a stalled terminal, which is restored when it goes on', async () => {
    const shell = await shellAfter(1);
    const state = await shell.state();
    const pid = await stall(shell);
    shell.type('\x03');
    await until(() => spawnSync('pgrep', ['-P', String(pid)]).status === 1);
    shell.child.resume();
    expect(await shell.status()).toBe(130);
    expect(await shell.state()).toEqual(state);
  });

  test('the command is hung up when fire2d is killed', async () => {
    const shell = await shellAfter(1);
    const pid = await startJob(shell, `trap 'touch hung; exit' HUP; echo ready; while :; do sleep 0.1; done`);
    await until(() => shell.output.includes('ready'));
    process.kill(pid, 'SIGKILL');
    await until(() => existsSync(join(shell.folder, 'hung')));
  });
});

describe('the command starts with', () => {
  test.each(['iutf8 erase ^H intr ^G -ixon -echoctl', '-iutf8 ixany'])('the modes %s', async (modes) => {
    const shell = await shellAfter(1);
    await shell.run(`stty ${modes}; stty -g > outer; f run sh -c 'stty -g > inner; tty > name'`);
    const read = (name) => readFileSync(join(shell.folder, name), 'utf8');
    expect(read('inner')).toBe(read('outer'));
    expect(read('name').trim()).not.toBe(shell.child.ptsName);
  });

  test('a Backspace that takes a whole letter', async () => {
    const shell = await shellAfter(1);
    await shell.run('stty iutf8');
    await startJob(shell, 'head -1 > got');
    shell.type('aé\x7fb\r');
    await shell.status();
    expect(readFileSync(join(shell.folder, 'got'), 'latin1')).toBe('ab\n');
  });
});

describe.each([
  ['with the fire', ''],
  ['without it', '< /dev/null'],
])('%s', (_, redirection) => {
  test('the exit status is what bash gives', async () => {
    const shell = await shellAfter(1);
    writeFileSync(join(shell.folder, 'plain'), 'exit 5\n', { mode: 0o755 });
    const kills = [9, 13, ...(process.platform === 'linux' ? [34, 64] : [])].map((n) => `sh -c 'kill -${n} $$'`);
    for (const command of [...kills, 'plain', './plain/x', '/']) {
      const status = async (prefix) =>
        /=(\d+)$/.exec(await shell.run(`${prefix} ${command} ${redirection}; echo =$?`))[1];
      expect(await status('f run --'), command).toBe(await status(''));
    }
  });

  test('a missing interpreter is named', async () => {
    const shell = await shellAfter(1);
    writeFileSync(join(shell.folder, 'lost'), '#!/no/such -x\n', { mode: 0o755 });
    expect(await shell.run(`f run lost ${redirection}; echo $?`)).toMatch(/^.*"\/no\/such".*\r\n127$/);
  });

  test('a shell line is not run, and the way to run it is given', async () => {
    const shell = await shellAfter(1);
    const said = await shell.run(`f run -- 'touch made | tail' ${redirection}; echo $?`);
    expect(said).toMatch(/^.*run -- sh -c 'LINE'.*\r\n127$/);
    expect(existsSync(join(shell.folder, 'made'))).toBe(false);
  });
});

test.runIf(has('tmux'))('clearing the screen in tmux leaves no flames in the history', async () => {
  const folder = scratch();
  const env = { ...ENV, LC_ALL: 'C.UTF-8' };
  const tmux = (...words) =>
    spawnSync('tmux', ['-S', join(folder, 'socket'), '-f', '/dev/null', ...words], { env, encoding: 'utf8' }).stdout;
  const clears = [
    String.raw`\033[H\033[J`,
    String.raw`\033[2J\033[H`,
    String.raw`\0337\033[1;1H\033[0J\0338\n`,
    String.raw`\033c`,
  ];
  const script = clears.map((clear, at) => `echo text${at}; read a; printf '${clear}'; `).join('');
  tmux('new', '-d', '-x', '60', '-y', '16', process.execPath, CLI, 'run', 'sh', '-c', `${script}echo text4; read a`);
  onTestFinished(() => tmux('kill-server'));
  for (let at = 0; at <= clears.length; at++) {
    await until(() => new RegExp(`text${at}[^]*[▀▄]`).test(tmux('capture-pane', '-p')));
    if (at < clears.length) tmux('send-keys', 'Enter');
  }
  expect(tmux('capture-pane', '-p', '-S', '-', '-E', '-1').match(/\S+/g)).toEqual(['text0', 'text1', 'text2', 'text3']);
});

test('narrowing xterm.js leaves the scrollback as it was, and types nothing', async () => {
  const shell = await shellAfter(30);
  const before = await start(shell, 'f run head -1');
  for (const size of [
    [45, 16],
    [20, 16],
    [60, 16],
    [40, 14],
  ]) {
    await shell.moreFrames(1);
    shell.resize(...size);
    await shell.moreFrames(4);
  }
  shell.type('x\r');
  expect((await atPrompt(shell)).slice(-20)).toEqual([...before, 'x', 'x', '$'].slice(-20));
});

describe('in kitty', () => {
  /** The ids of the images that have been sent and not deleted. */
  function imagesLeft(output) {
    const ids = new Set();
    for (const [, action, id] of output.matchAll(/\x1b_Ga=([Td]),[^;\x1b]*\bi=(\d+)/g)) {
      ids[action === 'T' ? 'add' : 'delete'](id);
    }
    return [...ids];
  }

  test('the fire is one image, which follows a resize and makes way for an editor and the prompt', async () => {
    const shell = await shellAfter(30);
    writeFileSync(
      join(shell.folder, 'job'),
      String.raw`read a; printf '\033[?1049h'; read a; printf '\033[?1049l'; read a`,
    );
    const before = await start(shell, 'TERM=xterm-kitty f run sh job');
    const frames = () => shell.output.slice(0, shell.output.lastIndexOf('\x1b[?2026l'));
    expect(kittyImages(frames()).at(-1).keys).toMatchObject({ c: '60', r: '4', C: '1', q: '2' });
    expect(imagesLeft(frames())).toHaveLength(1);
    expect(await transcript(shell)).toEqual(before);
    shell.resize(40, 16);
    await until(() => kittyImages(frames()).at(-1).keys.c === '40');
    shell.type('\r');
    await until(() => shell.screen.state().screen === 'alternate');
    expect(imagesLeft(shell.output.split('\x1b[?1049h')[0])).toEqual([]);
    shell.type('\r');
    await shell.moreFrames();
    shell.type('\r');
    expect(await shell.status()).toBe(0);
    expect(imagesLeft(shell.output)).toEqual([]);
  });

  test('a fire in fewer colours is no image', async () => {
    const shell = await shellAfter(1);
    await start(shell, 'TERM=xterm-kitty f run --color 256 head -1');
    expect(await transcript(shell)).toContain('(fire)');
    expect(shell.output).not.toContain('\x1b_G');
  });
});

import pty from '@lydell/node-pty';
import { spawnSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { onTestFinished } from 'vitest';
import { CLI, ENV, scratch, until } from './cli.js';
import { Screen } from './screen.js';

const FRAME_START = '\x1b[?2026h';

/** An interactive bash in a pseudo-terminal, shown on a terminal emulator, with the real `fire2d` to run. */
export class Shell {
  output = '';
  /** How many frames have begun. */
  frames = 0;
  folder = scratch();
  screen;
  child;

  /** `answer` gets each of the emulator's answers and the way to send it, and may delay, cut or drop it. */
  static async open(cols = 60, rows = 16, { answer = (text, send) => send(text), env = {} } = {}) {
    const shell = new Shell(cols, rows, env);
    shell.screen.terminal.onData((text) => answer(text, (bytes) => shell.type(bytes)));
    // Typing any sooner would mix the first prompt into the echo.
    await until(() => shell.output.endsWith('$ '), 'the first prompt');
    await shell.settle();
    return shell;
  }

  constructor(cols, rows, more) {
    this.screen = new Screen(cols, rows, { convertEol: false });
    const env = { ...ENV, PS1: '$ ', HISTFILE: '', NODE: process.execPath, CLI, ...more };
    this.child = pty.spawn('bash', ['--norc', '--noediting', '-i'], { cols, rows, env, cwd: this.folder });
    let tail = '';
    this.child.onData((text) => {
      this.frames += (tail + text).split(FRAME_START).length - 1;
      tail = (tail + text).slice(1 - FRAME_START.length);
      this.output += text;
      this.screen.write(text);
    });
    onTestFinished(() => this.child.kill('SIGKILL'));
  }

  type(text) {
    this.child.write(text);
  }

  /** Starts the command in the foreground, waits for its first frame, and returns its process id. */
  async start(args, nodeArgs = '') {
    const before = this.frames;
    this.type(`sh -c 'echo $$ > pid; exec "$NODE" ${nodeArgs} "$CLI" ${args}'\r`);
    await until(() => this.frames > before, 'a first frame');
    await this.settle();
    return Number(readFileSync(join(this.folder, 'pid'), 'utf8'));
  }

  async moreFrames(count = 2) {
    const wanted = this.frames + count;
    await until(() => this.frames >= wanted, 'more frames');
    await this.settle();
  }

  /** Waits for the prompt, and returns the exit status of what ran before it. */
  async status() {
    await until(() => this.output.endsWith('$ '), 'the prompt');
    return Number(await this.run('echo $?'));
  }

  /** Returns what the command printed. */
  async run(command) {
    const start = this.output.length;
    this.type(`${command}; echo "<"done">"\r`);
    await until(() => /<done>\r\n\$ $/.test(this.output.slice(start).slice(-20)), command);
    await this.settle();
    return /">"\r\n([^]*)<done>/.exec(this.output.slice(start))[1].trim();
  }

  /** The emulator's modes and the line discipline. */
  async state() {
    return { stty: await this.run('stty -g'), ...this.screen.state() };
  }

  resize(cols, rows) {
    this.screen.terminal.resize(cols, rows);
    this.child.resize(cols, rows);
  }

  async topLine() {
    await this.settle();
    return this.screen.lines()[0];
  }

  settle() {
    return this.screen.write('');
  }
}

/** The process's state letter from `ps`, or '' if it is gone. */
export const stateOf = (pid) =>
  spawnSync('ps', ['-o', 'state=', '-p', String(pid)], { encoding: 'utf8' })
    .stdout.trim()
    .slice(0, 1);

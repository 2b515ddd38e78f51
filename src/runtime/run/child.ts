import spawn from 'cross-spawn';
import fs from 'node:fs';
import { Worker } from 'node:worker_threads';

/** How a command ended: its exit code, or the signal that killed it. */
export type ExitStatus = number | NodeJS.Signals;

export const statusOfSignal = (signal: number): number => 128 + signal;

/**
 * Node reports death by a real-time signal as exit code 0. /proc has the real status until the child is reaped, which
 * the parent's event loop does at once. So a worker thread spawns the child and blocks until the status has been read.
 */
const PARENT_THREAD = `
  const { parentPort, workerData: { words: [name, ...rest], options, mayReap } } = require('node:worker_threads');
  const child = require('node:child_process').spawn(name, rest, options);
  child.on('exit', (status, signal) => parentPort.postMessage({ exitStatus: signal ?? status }));
  if (child.pid) {
    parentPort.postMessage({ pid: child.pid });
    Atomics.wait(mayReap, 0, 0);
  }`;

interface ChildOptions {
  /** The child's file descriptors, starting at 0. */
  stdio: (number | 'ignore')[];
  detached?: boolean;
}

/** A child process whose exit status is reported as a shell would report it. */
export class Child {
  /** Settles with the process id, unless the start fails. */
  readonly started: Promise<number>;
  /** Rejects with the system's error if the start fails. */
  readonly ended: Promise<ExitStatus>;
  private hasEnded = false;

  constructor(words: string[], options: ChildOptions) {
    let onStart!: (pid: number) => void;
    this.started = new Promise((resolve) => (onStart = resolve));
    const run = process.platform === 'linux' ? runInThread : runDirectly;
    this.ended = run(words, options, onStart).finally(() => (this.hasEnded = true));
  }

  /** `toGroup` signals the child's process group, or the child alone if it does not lead a group yet. */
  async signal(signal: NodeJS.Signals, { toGroup = false } = {}): Promise<void> {
    const pid = await this.started;
    if (this.hasEnded) return;
    for (const target of toGroup ? [-pid, pid] : [pid]) {
      try {
        return void process.kill(target, signal);
      } catch {
        // The target has exited, or this process may not signal it.
      }
    }
  }
}

/** cross-spawn finds Windows' batch files, such as `npm.cmd`, and escapes their arguments for cmd.exe. */
function runDirectly([name, ...args]: string[], options: ChildOptions, onStart: (pid: number) => void) {
  return new Promise<ExitStatus>((resolve, reject) => {
    const child = spawn(name, args, options);
    child.on('error', reject).on('exit', (status, signal) => resolve(signal ?? status!));
    if (child.pid) onStart(child.pid);
  });
}

function runInThread(words: string[], options: ChildOptions, onStart: (pid: number) => void) {
  const mayReap = new Int32Array(new SharedArrayBuffer(4));
  const workerData = { words, options, mayReap };
  // Piping the worker's output would open this process's stdout and stderr, which can make them non-blocking.
  const thread = new Worker(PARENT_THREAD, { eval: true, workerData, stdout: true, stderr: true });
  const started = new Promise<number>((resolve) => thread.once('message', ({ pid }: { pid: number }) => resolve(pid)));
  void started.then(onStart);
  let signal = 0;
  const inspect = () =>
    void started.then((pid) => {
      const status = mayReap[0] ? undefined : waitStatus(pid);
      if (status === undefined) return;
      signal = status & 0x7f;
      Atomics.store(mayReap, 0, 1);
      Atomics.notify(mayReap, 0);
    });
  process.on('SIGCHLD', inspect);
  return new Promise<ExitStatus>((resolve, reject) => {
    thread.on('error', reject).on('message', ({ exitStatus }: { exitStatus?: ExitStatus }) => {
      if (exitStatus !== undefined) resolve(exitStatus === 0 && signal > 0 ? statusOfSignal(signal) : exitStatus);
    });
  }).finally(() => process.off('SIGCHLD', inspect));
}

/** A zombie's wait status: undefined while the process runs, 0 if unavailable. See proc_pid_stat(5). */
function waitStatus(pid: number): number | undefined {
  try {
    const fields = fs.readFileSync(`/proc/${pid}/stat`, 'latin1').split(') ').at(-1)!.split(' ');
    return fields[0] === 'Z' ? Number(fields[49] ?? 0) : undefined;
  } catch {
    return 0;
  }
}

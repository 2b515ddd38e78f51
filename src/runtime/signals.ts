/** Those that end a process unless it listens. Node keeps SIGUSR1 for its debugger, and V8 SIGPROF for its profiler. */
const ENDING: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'];
const RARELY_ENDING: NodeJS.Signals[] = ['SIGUSR2', 'SIGALRM', 'SIGVTALRM', 'SIGXCPU', 'SIGIO', 'SIGPWR', 'SIGSYS'];

/** The signals that would end the process now. A preloaded tool may have given one of the rare ones a use. */
export const endingSignals = (): NodeJS.Signals[] => [
  ...ENDING,
  ...RARELY_ENDING.filter((signal) => process.listenerCount(signal) === 0),
];

/** Ends the process as the signal would have. `process.exit` aborts after a hang-up, and hides the cause from the shell. */
export function dieOf(signal: NodeJS.Signals): void {
  process.removeAllListeners(signal);
  // Windows cannot raise SIGHUP or SIGBREAK.
  process.kill(process.pid, process.platform === 'win32' && signal !== 'SIGINT' ? 'SIGTERM' : signal);
}

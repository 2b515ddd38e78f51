/** Signals that end a process by default. Node reserves SIGUSR1 for its debugger, and V8 SIGPROF for profiling. */
const ENDING: NodeJS.Signals[] = ['SIGINT', 'SIGTERM', 'SIGHUP', 'SIGQUIT', 'SIGBREAK'];
const RARELY_ENDING: NodeJS.Signals[] = ['SIGUSR2', 'SIGALRM', 'SIGVTALRM', 'SIGXCPU', 'SIGIO', 'SIGPWR', 'SIGSYS'];

/** The signals that would end the process now. A rare signal is left out if a preloaded tool handles it. */
export const endingSignals = (): NodeJS.Signals[] => [
  ...ENDING,
  ...RARELY_ENDING.filter((signal) => process.listenerCount(signal) === 0),
];

/** Ends the process by raising the signal. `process.exit` aborts after SIGHUP, and hides the cause from the shell. */
export function exitBySignal(signal: NodeJS.Signals): void {
  process.removeAllListeners(signal);
  // Windows cannot raise SIGHUP or SIGBREAK.
  process.kill(process.pid, process.platform === 'win32' && signal !== 'SIGINT' ? 'SIGTERM' : signal);
}

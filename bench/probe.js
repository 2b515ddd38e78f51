// Preloaded into the real command. Writes down what the process has used, when signalled and at its end.
import { writeFileSync } from 'node:fs';

function report() {
  const { userCPUTime, systemCPUTime, maxRSS } = process.resourceUsage();
  const usage = { cpu: (userCPUTime + systemCPUTime) / 1000, wall: performance.now(), megabytes: maxRSS / 1024 };
  writeFileSync(process.env.FIRE2D_PROBE, JSON.stringify(usage));
}

process.on('SIGUSR2', report).on('exit', report);

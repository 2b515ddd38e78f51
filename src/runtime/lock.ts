import fs from 'node:fs';

/** A lock file that is still empty after this many milliseconds was left by a process that died creating it. */
const MAX_EMPTY_AGE = 5000;

/** Takes a lock file until this process ends. Returns false if a live process has it. */
export function takeLock(name: string): boolean {
  for (let attempt = 0; attempt < 2; attempt++) {
    try {
      fs.writeFileSync(name, String(process.pid), { flag: 'wx' });
      process.once('exit', () => fs.rmSync(name, { force: true }));
      return true;
    } catch (error) {
      if ((error as NodeJS.ErrnoException).code !== 'EEXIST') throw error;
      if (isHeld(name)) return false;
      fs.rmSync(name, { force: true });
    }
  }
  return false;
}

function isHeld(name: string): boolean {
  try {
    const pid = Number(fs.readFileSync(name, 'utf8'));
    return pid > 0
      ? pid !== process.pid && process.kill(pid, 0)
      : Date.now() - fs.statSync(name).mtimeMs < MAX_EMPTY_AGE;
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === 'EPERM';
  }
}

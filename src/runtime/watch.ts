import fs from 'node:fs';

const POLL_MS = 150;

/** Detects changes by polling paths, which also works with editors that save by renaming a new file. */
export class Watcher {
  /** Each file's inode, size and times at the last poll. */
  private readonly stamps = new Map<string, string>();

  /** Call this before reading the file, so that no later save is missed. */
  add(name: string): void {
    if (!this.stamps.has(name)) this.stamps.set(name, stampOf(name));
  }

  /** Calls `react` after each change, one call at a time. Returns a function that stops watching. */
  follow(react: () => Promise<unknown>): () => void {
    let timer: NodeJS.Timeout | undefined;
    const poll = async () => {
      const changed = [...this.stamps].filter(([name, stamp]) => stampOf(name) !== stamp);
      for (const [name] of changed) this.stamps.set(name, stampOf(name));
      if (changed.length > 0) await react();
      timer &&= setTimeout(() => void poll(), POLL_MS);
    };
    timer = setTimeout(() => void poll(), 0);
    return () => void (timer = void clearTimeout(timer));
  }
}

function stampOf(name: string): string {
  try {
    const { ino, size, mtimeMs, ctimeMs } = fs.statSync(name);
    return [ino, size, mtimeMs, ctimeMs].join();
  } catch {
    return '';
  }
}

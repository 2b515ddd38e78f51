import fs from 'node:fs';

const POLL_MS = 150;

/** Notices saves by polling names, which survives editors that write a new file and rename it. */
export class Watcher {
  /** Each file as it was when last looked at. */
  private readonly stamps = new Map<string, string>();

  /** Comes before a file is read, so that no save after that is missed. */
  add(name: string): void {
    if (!this.stamps.has(name)) this.stamps.set(name, stampOf(name));
  }

  /** Reacts to one change at a time. Returns the way to stop. */
  follow(react: () => Promise<unknown>): () => void {
    let timer: NodeJS.Timeout | undefined;
    const look = async () => {
      const changed = [...this.stamps].filter(([name, stamp]) => stampOf(name) !== stamp);
      for (const [name] of changed) this.stamps.set(name, stampOf(name));
      if (changed.length > 0) await react();
      timer &&= setTimeout(() => void look(), POLL_MS);
    };
    timer = setTimeout(() => void look(), 0);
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

const FIRST_AFTER_MS = 400;
const EVERY_MS = 100;

/** Progress on standard error, for work that turns out to take a while. */
export class StatusLine {
  private width = 0;
  private due = Date.now() + FIRST_AFTER_MS;

  get isShown(): boolean {
    return this.width > 0;
  }

  show(describe: () => string): void {
    if (!process.stderr.isTTY || Date.now() < this.due) return;
    this.due = Date.now() + EVERY_MS;
    const line = describe();
    // Two extra columns cover the ^C that the terminal echoes.
    this.width = Math.max(this.width, line.length + 2);
    process.stderr.write(`\r${line.padEnd(this.width - 2)}`);
  }

  erase(): void {
    if (this.isShown) process.stderr.write(`\r${' '.repeat(this.width)}\r`);
    this.width = 0;
  }
}

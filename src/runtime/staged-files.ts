import fs from 'node:fs';
import path from 'node:path';
import { pipeline } from 'node:stream/promises';
import { InputError, quoted } from '../core/errors.js';
import { reasonOf } from './files.js';
import { numbered, refuseStaleFrames } from './sequence.js';
import type { Destination } from './sink.js';

/** Options for `stat`. On Windows, inode numbers collide unless they are read as bigints. */
export const BIGINT_STAT = { bigint: true, throwIfNoEntry: false } as const;

/** Writes temporary files beside the targets and renames them at the end, so a failure leaves old files intact. */
export class StagedFiles implements Destination {
  readonly kind = 'file';
  private readonly inputs: fs.BigIntStats[];
  private readonly isNumbered: boolean;
  private fd: number | undefined;
  private count = 0;

  constructor(
    private readonly name: string,
    inputs: string[],
    files?: number,
    /** Always replaces by renaming, even though that breaks the old file's hard links. */
    private readonly isAtomic = false,
  ) {
    this.isNumbered = files !== undefined;
    this.inputs = inputs.flatMap((input) =>
      input === '-' ? fs.fstatSync(0, BIGINT_STAT) : (fs.statSync(input, BIGINT_STAT) ?? []),
    );
    if (files) {
      fs.mkdirSync(path.dirname(name), { recursive: true });
      refuseStaleFrames(name, files);
    }
    // Open a file and discard it, so that a bad name fails before any rendering.
    this.openNext();
    this.abandon();
  }

  write(bytes: Uint8Array): void {
    if (this.isNumbered && bytes.length === 0) return;
    fs.writeFileSync(this.fd ?? this.openNext(), bytes);
    if (this.isNumbered) this.close();
  }

  async finish(wasInterrupted: () => Promise<boolean>): Promise<string> {
    if (this.fd !== undefined) fs.fsyncSync(this.fd);
    this.close();
    const keepsOld = await wasInterrupted();
    const { dir, name, ext } = path.parse(this.name);
    let chosen = this.name;
    for (let attempt = 1; keepsOld && this.anyExists(chosen); attempt++) {
      chosen = path.join(dir, `${name}.partial${attempt > 1 ? attempt : ''}${ext}`);
    }
    const staged = Array.from({ length: this.count }, (_, index) => this.staged(index + 1));
    // The recording is now complete, so `abandon` must not delete it.
    this.count = 0;
    for (const [index, from] of staged.entries()) {
      try {
        if (this.isAtomic) fs.renameSync(from, this.real(chosen, index + 1));
        else await moveOver(from, this.real(chosen, index + 1));
      } catch (error) {
        const kept = `"${from}"${index + 1 < staged.length ? ' and the files beside it' : ''}`;
        throw new InputError(`cannot write ${quoted(chosen)}: ${reasonOf(error)}; the recording is kept as ${kept}`);
      }
    }
    return chosen;
  }

  abandon(): void {
    this.close();
    for (; this.count > 0; this.count--) fs.rmSync(this.staged(this.count), { force: true });
  }

  private openNext(): number {
    const real = this.real(this.name, this.count + 1);
    const existing = fs.statSync(real, BIGINT_STAT);
    if (existing) {
      if (this.inputs.some(({ dev, ino }) => dev === existing.dev && ino === existing.ino)) {
        throw new InputError(`${quoted(real)} is the input too; give -o another name`);
      }
      // A rename would get around the file's own permissions.
      fs.accessSync(real, fs.constants.W_OK);
    }
    this.fd = fs.openSync(this.staged(this.count + 1), 'wx');
    this.count++;
    if (existing && process.getuid?.() === 0) fs.fchownSync(this.fd, Number(existing.uid), Number(existing.gid));
    if (existing) fs.fchmodSync(this.fd, Number(existing.mode));
    return this.fd;
  }

  private close(): void {
    if (this.fd !== undefined) fs.closeSync(this.fd);
    this.fd = undefined;
  }

  /** Resolves symbolic links, so that the link's target is the file that is replaced or created. */
  private real(pattern: string, number: number): string {
    let name = this.isNumbered ? numbered(pattern, number) : pattern;
    // This throws on a loop of links.
    fs.statSync(name, BIGINT_STAT);
    while (fs.lstatSync(name, BIGINT_STAT)?.isSymbolicLink()) {
      name = path.resolve(fs.realpathSync(path.dirname(name)), fs.readlinkSync(name));
    }
    return name;
  }

  private staged(number: number): string {
    return path.join(path.dirname(this.real(this.name, number)), `.fire2d-${process.pid}-${number}.tmp`);
  }

  private anyExists(pattern: string): boolean {
    for (let number = 1; number <= this.count; number++) if (fs.existsSync(this.real(pattern, number))) return true;
    return false;
  }
}

/** Renames, or copies into the existing file if a rename would break its hard links or change its owner. */
async function moveOver(from: string, to: string): Promise<void> {
  const [staged, existing] = [fs.statSync(from), fs.statSync(to, { throwIfNoEntry: false })];
  if (!existing || (existing.nlink === 1 && existing.uid === staged.uid && existing.gid === staged.gid)) {
    try {
      return fs.renameSync(from, to);
    } catch (error) {
      // Windows does not rename over a file that is open, as in a viewer, but may let it be written.
      if (!['EPERM', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    }
  }
  await pipeline(fs.createReadStream(from), fs.createWriteStream(to));
  fs.rmSync(from);
}

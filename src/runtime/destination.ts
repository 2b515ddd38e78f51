import fs from 'node:fs';
import path from 'node:path';
import { isatty } from 'node:tty';
import { InputError, quoted } from '../core/errors.js';
import { explainingFailure } from './files.js';
import { standardOutput, type Sink } from './sink.js';

/** A sink that is only worth something once it is finished. */
export interface Destination extends Sink {
  readonly kind: 'file' | 'terminal' | 'pipe';
  /** Makes the output final, and returns its name if it has one. A short one never replaces an existing file. */
  finish(isWhole: boolean): string | undefined;
  /** Takes back what can be taken back. Harmless after `finish`. */
  abandon(): void;
}

const FRAME_NUMBER = /%0?(\d?)d/;

export const isSequence = (name: string | undefined): boolean => FRAME_NUMBER.test(path.basename(name ?? ''));

export const isStandardOutput = (name: string | undefined): name is undefined =>
  name === undefined || ['-', '/dev/stdout', '/dev/fd/1', '/proc/self/fd/1'].includes(name);

export interface Output {
  /** Standard output if undefined. */
  name: string | undefined;
  /** Whether each write goes to a numbered file of its own. */
  isNumbered: boolean;
  /** The files that the output was made from, and must not replace. */
  inputs: string[];
}

export function openDestination({ name, isNumbered, inputs }: Output): Destination {
  if (isStandardOutput(name)) return stream(1, standardOutput);
  return explainingFailure(`cannot write ${quoted(name)}`, 'give -o another place', () => {
    if (isNumbered) return new StagedFiles(name, true, inputs);
    const existing = fs.statSync(name, { throwIfNoEntry: false });
    if (!name.endsWith('/') && (!existing || (existing.isFile() && !/^\/(dev\/(fd\/|std)|proc\/)/.test(name)))) {
      return new StagedFiles(name, false, inputs);
    }
    const fd = fs.openSync(name, 'a');
    return stream(fd, { write: (bytes) => fs.writeFileSync(fd, bytes) });
  });
}

function stream(fd: number, sink: Sink): Destination {
  const kind = isatty(fd) ? 'terminal' : fs.fstatSync(fd).isFile() ? 'file' : 'pipe';
  return { kind, write: (bytes) => sink.write(bytes), finish: () => undefined, abandon: () => undefined };
}

/** On Windows, inode numbers collide unless they are read whole. */
const EXACTLY = { bigint: true, throwIfNoEntry: false } as const;

/** Writes beside the real names, and renames at the end, so that a failure leaves what was there. */
class StagedFiles implements Destination {
  readonly kind = 'file';
  private readonly inputs: fs.BigIntStats[];
  private fd: number | undefined;
  private count = 0;

  constructor(
    private readonly name: string,
    private readonly isNumbered: boolean,
    inputs: string[],
  ) {
    this.inputs = inputs.flatMap((input) =>
      input === '-' ? fs.fstatSync(0, EXACTLY) : (fs.statSync(input, EXACTLY) ?? []),
    );
    if (isNumbered) fs.mkdirSync(path.dirname(name), { recursive: true });
    // A trial, so that a wrong name is refused before the work.
    this.openNext();
    this.abandon();
  }

  write(bytes: Uint8Array): void {
    fs.writeFileSync(this.fd ?? this.openNext(), bytes);
    if (this.isNumbered) this.close();
  }

  finish(isWhole: boolean): string {
    if (this.fd !== undefined) fs.fsyncSync(this.fd);
    this.close();
    const { dir, name, ext } = path.parse(this.name);
    let chosen = this.name;
    for (let attempt = 1; !isWhole && this.anyExists(chosen); attempt++) {
      chosen = path.join(dir, `${name}.partial${attempt > 1 ? attempt : ''}${ext}`);
    }
    for (let number = 1; number <= this.count; number++) moveOver(this.staged(number), this.real(chosen, number));
    this.count = 0;
    return chosen;
  }

  abandon(): void {
    this.close();
    for (; this.count > 0; this.count--) fs.rmSync(this.staged(this.count), { force: true });
  }

  private openNext(): number {
    const real = this.real(this.name, this.count + 1);
    const existing = fs.statSync(real, EXACTLY);
    if (existing) {
      if (this.inputs.some(({ dev, ino }) => dev === existing.dev && ino === existing.ino)) {
        throw new InputError(`${quoted(real)} is the input too; give -o another name`);
      }
      // A rename would get around the file's own permissions.
      fs.accessSync(real, fs.constants.W_OK);
    }
    this.fd = fs.openSync(this.staged(this.count + 1), 'wx');
    this.count++;
    if (existing) fs.fchmodSync(this.fd, Number(existing.mode));
    return this.fd;
  }

  private close(): void {
    if (this.fd !== undefined) fs.closeSync(this.fd);
    this.fd = undefined;
  }

  /** Follows a link, so that the file behind it is the one replaced. */
  private real(pattern: string, number: number): string {
    const numbered = (_: string, digits: string) => String(number).padStart(Number(digits), '0');
    const name = this.isNumbered
      ? path.join(path.dirname(pattern), path.basename(pattern).replace(FRAME_NUMBER, numbered))
      : pattern;
    return fs.lstatSync(name, { throwIfNoEntry: false })?.isSymbolicLink() && fs.existsSync(name)
      ? fs.realpathSync(name)
      : name;
  }

  private staged(number: number): string {
    return path.join(path.dirname(this.real(this.name, number)), `.fire2d-${process.pid}-${number}.tmp`);
  }

  private anyExists(pattern: string): boolean {
    for (let number = 1; number <= this.count; number++) if (fs.existsSync(this.real(pattern, number))) return true;
    return false;
  }
}

/** Windows does not rename over a file that is open, as in a viewer, but may let it be written. */
function moveOver(from: string, to: string): void {
  try {
    fs.renameSync(from, to);
  } catch (error) {
    if (!['EPERM', 'EBUSY'].includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    fs.copyFileSync(from, to);
    fs.rmSync(from);
  }
}

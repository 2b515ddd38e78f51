import fs from 'node:fs';
import { isatty } from 'node:tty';
import { quoted } from '../core/errors.js';
import { explainingFailure } from './files.js';
import { standardOutput, type Destination, type Sink } from './sink.js';
import { StagedFiles } from './staged-files.js';

export const isStandardOutput = (name: string | undefined): name is undefined =>
  name === undefined || ['-', '/dev/stdout', '/dev/fd/1', '/proc/self/fd/1'].includes(name);

export interface Output {
  /** Standard output if undefined. */
  name: string | undefined;
  /** The number of files in a numbered sequence, where each write makes one file. */
  files?: number;
  /** The files that the output was made from, and must not replace. */
  inputs: string[];
}

export function openDestination({ name, files, inputs }: Output): Destination {
  if (isStandardOutput(name)) return stream(1, standardOutput);
  return explainingFailure(`cannot write ${quoted(name)}`, 'give -o another place', () => {
    if (files) return new StagedFiles(name, inputs, files);
    const existing = fs.statSync(name, { throwIfNoEntry: false });
    if (!name.endsWith('/') && (!existing || (existing.isFile() && !/^\/(dev\/(fd\/|std)|proc\/)/.test(name)))) {
      return new StagedFiles(name, inputs);
    }
    const fd = fs.openSync(name, 'a');
    return stream(fd, { write: (bytes) => fs.writeFileSync(fd, bytes) });
  });
}

function stream(fd: number, sink: Sink): Destination {
  const kind = isatty(fd) ? 'terminal' : fs.fstatSync(fd).isFile() ? 'file' : 'pipe';
  return { kind, write: (bytes) => sink.write(bytes), finish: () => undefined, abandon: () => undefined };
}

import fs from 'node:fs';
import type { Readable } from 'node:stream';
import { getSystemErrorMap } from 'node:util';
import { InputError, quoted } from '../core/errors.js';
import { LIMITS } from '../core/maps/index.js';

/** Error codes caused by a bad file name, and not by a system failure. */
const WRONG_NAME = ['ENOENT', 'EISDIR', 'ENOTDIR', 'EACCES', 'EPERM', 'ELOOP', 'ENAMETOOLONG', 'EROFS'];

export function reasonOf(error: unknown): string {
  const { code, errno, message } = error as Partial<NodeJS.ErrnoException>;
  if (code === 'EISDIR') return 'it is a folder';
  return getSystemErrorMap().get(errno ?? 0)?.[1] ?? message ?? String(error);
}

/** Runs `action`, and turns an error caused by a bad file name into a one-line InputError with advice. */
export function explainingFailure<T>(failure: string, advice: string, action: () => T): T {
  try {
    return action();
  } catch (error) {
    if (!WRONG_NAME.includes((error as NodeJS.ErrnoException).code ?? '')) throw error;
    throw new InputError(`${failure}: ${reasonOf(error)}; ${advice}`);
  }
}

/** `-` is standard input. */
export function openInput(name: string): Readable {
  if (name === '-') {
    if (process.stdin.isTTY) throw new InputError('"-" reads a pipe, but standard input is the terminal; name a file');
    return process.stdin;
  }
  return explainingFailure(`cannot read ${quoted(name)}`, 'check the name', () => {
    if (fs.statSync(name).isDirectory()) throw Object.assign(new Error(), { code: 'EISDIR' });
    return fs.createReadStream(name, { fd: fs.openSync(name, 'r'), highWaterMark: 1 << 18 });
  });
}

export async function readInput(name: string): Promise<Buffer> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of openInput(name) as AsyncIterable<Buffer>) {
    chunks.push(chunk);
    if ((size += chunk.length) <= LIMITS.fileBytes) continue;
    throw new InputError(`${quoted(name)} is over ${LIMITS.fileBytes / 2 ** 20} MB; use a smaller file`);
  }
  return Buffer.concat(chunks);
}

/** Reads a regular file within the size limit for maps. Returns undefined on any failure. */
export function tryReadFile(name: string): Buffer | undefined {
  try {
    const stats = fs.statSync(name);
    return stats.isFile() && stats.size <= LIMITS.fileBytes ? fs.readFileSync(name) : undefined;
  } catch {
    return undefined;
  }
}

import { beginSynchronizedOutput } from 'ansi-escapes';
import { InputError } from '../core/errors.js';
import type { Size } from '../core/geometry/index.js';
import { readAnsHeader } from '../encode/ans.js';

/** Text that is due at a time, in seconds. */
export interface Cue {
  time: number;
  text: string;
}

export interface Recording {
  /** In cells. Undefined for a file with no header, which is not an animation. */
  size?: Size;
  /** Whether fire2d wrote it, so that it holds a picture and nothing else. */
  isOwn?: boolean;
  cues: AsyncIterable<Cue>;
}

/** Enough of a file's start to hold any header. */
const MAX_HEADER_LENGTH = 1 << 16;
const MAX_PIECE_LENGTH = 1 << 28;
/** fire2d's casts have no marker, but no other recorder writes this minimal header followed by this first event. */
const OWN_CAST_HEADER = /^\{"version":2,"width":\d+,"height":\d+\}\r?\n/;
const OWN_CAST_EVENT = String.raw`[0,"o","\u001b[?25l\u001b[?2026h`;

/** Reads `.ans` and asciicast files as they stream in, whatever their names. */
export async function readRecording(chunks: AsyncIterable<string>): Promise<Recording> {
  const iterator = chunks[Symbol.asyncIterator]();
  let start = '';
  const readUntil = async (isEnough: () => boolean) => {
    while (start.length < MAX_HEADER_LENGTH && !isEnough()) {
      const next = await iterator.next();
      if (next.done) break;
      start += next.value;
    }
  };
  await readUntil(() => start.includes(beginSynchronizedOutput) || /\S[^]*\n/.test(start));
  start = start.replace(/^\ufeff/, '');
  if (start === '') throw new InputError('the recording is empty; make one with: fire2d fire -o fire.ans');
  if (start.startsWith('\ufffd\ufffd') && start[3] === '\0') {
    throw new InputError("this is UTF-16, which PowerShell's > writes; record it again with -o FILE");
  }
  if (/^(GIF8[79]a|\ufffdPNG)/.test(start) || start.slice(0, 64).includes('\0')) {
    throw new InputError('this is an image or another binary file; play takes .ans and .cast files');
  }
  async function* text() {
    yield start;
    yield* { [Symbol.asyncIterator]: () => iterator };
  }

  const ans = readAnsHeader(start);
  if (ans) return { size: { width: ans.columns, height: ans.rows }, isOwn: true, cues: ansCues(text(), ans.fps) };
  const cast = readCastHeader(start);
  if (cast) {
    const size = {
      width: Number(cast.width ?? cast.term?.cols ?? 80),
      height: Number(cast.height ?? cast.term?.rows ?? 24),
    };
    const events = OWN_CAST_HEADER.exec(start)?.[0].length;
    if (events) await readUntil(() => start.length >= events + OWN_CAST_EVENT.length || start.includes('\n', events));
    const isOwn = events !== undefined && start.startsWith(OWN_CAST_EVENT, events);
    return { size, isOwn, cues: castCues(text(), cast) };
  }
  return { cues: plainCues(text()) };
}

async function* plainCues(chunks: AsyncIterable<string>): AsyncIterable<Cue> {
  for await (const text of chunks) yield { time: 0, text };
}

/** Splits a stream at a separator, which may span two chunks. */
async function* split(chunks: AsyncIterable<string>, separator: string): AsyncIterable<string> {
  let whole = '';
  let tail = '';
  for await (const chunk of chunks) {
    const pieces = (tail + chunk).split(separator);
    const last = pieces.pop()!;
    for (const piece of pieces) {
      yield whole + piece;
      whole = '';
    }
    whole += last.slice(0, -separator.length);
    tail = last.slice(-separator.length);
    if (whole.length > MAX_PIECE_LENGTH) {
      throw new InputError('a frame of the recording is over 256 MB; the file is damaged');
    }
  }
  yield whole + tail;
}

async function* ansCues(chunks: AsyncIterable<string>, fps: number): AsyncIterable<Cue> {
  // The first piece is the header.
  let frame = -1;
  let lineEnd = '';
  for await (const piece of split(chunks, beginSynchronizedOutput)) {
    lineEnd = piece.endsWith('\r\n') ? '\r\n' : '';
    if (frame >= 0) {
      yield { time: frame / fps, text: beginSynchronizedOutput + piece.slice(0, piece.length - lineEnd.length) };
    }
    frame++;
  }
  yield { time: frame / fps, text: lineEnd };
}

interface CastHeader {
  version: number;
  width?: number;
  height?: number;
  term?: { cols?: number; rows?: number };
  idle_time_limit?: number | null;
}

function readCastHeader(start: string): CastHeader | undefined {
  const header = parseJson(start.trimStart().split('\n')[0]) as Partial<CastHeader> | null | undefined;
  const version = header?.version ?? (/^\s*\{\s*"version": ?1,/.test(start) ? 1 : undefined);
  if (typeof version !== 'number') return undefined;
  if (version === 2 || version === 3) return { ...header, version };
  throw new InputError(`this is asciicast v${version}; convert it to v2 or v3 with asciinema`);
}

async function* castCues(chunks: AsyncIterable<string>, header: CastHeader): AsyncIterable<Cue> {
  const maxPause = Number(header.idle_time_limit) > 0 ? Number(header.idle_time_limit) : Infinity;
  let [time, stamp, number] = [0, 0, 0];
  let isPastHeader = false;
  let broken: number | undefined;
  for await (const line of split(chunks, '\n')) {
    number++;
    if (/^\s*(#|$)/.test(line)) continue;
    // An invalid last line means a truncated file, which is accepted. An invalid line elsewhere is an error.
    if (broken) {
      throw new InputError(`line ${broken} of the recording is not an asciicast event; fix it or take it out`);
    }
    const event = parseJson(line);
    const [when, kind, text] = Array.isArray(event) ? (event as unknown[]) : [];
    if (typeof when === 'number' && Number.isFinite(when) && typeof text === 'string') {
      time += Math.min(Math.max(0, header.version === 2 ? when - stamp : when), maxPause);
      stamp = Math.max(stamp, when);
      yield { time, text: kind === 'o' ? text : '' };
    } else if (isPastHeader) broken = number;
    isPastHeader = true;
  }
}

function parseJson(text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    return undefined;
  }
}

import { InputError } from '../core/errors.js';
import type { Frame } from '../core/raster/index.js';
import type { Encoder } from './encoder.js';

export interface AnsHeader {
  columns: number;
  rows: number;
  fps: number;
}

const VERSION = 1;
/** An OSC sequence with a number that no terminal uses, so terminals ignore it. */
const OPENING = '\x1b]3473;fire2d;';
const CLOSING = '\x1b\\';

/** The header at the start of a file's text, if it has one. */
export function readAnsHeader(text: string): AnsHeader | undefined {
  if (!text.startsWith(OPENING)) return undefined;
  const fields = new URLSearchParams(text.slice(OPENING.length, 200).split('\x1b')[0].replaceAll(';', '&'));
  const [version, columns, rows, fps] = ['version', 'columns', 'rows', 'fps'].map((name) => Number(fields.get(name)));
  if (version > VERSION) throw new InputError(`this recording is in format ${version}; upgrade fire2d to play it`);
  if (!(fps > 0 && fps < Infinity && columns > 0 && rows > 0)) {
    throw new InputError("the recording's header is damaged; record it again");
  }
  return { columns, rows, fps };
}

/** Writes an animation as a file: the header, the frames' escape sequences, and a newline for the shell's prompt. */
export class AnsEncoder implements Encoder {
  private header: string;

  constructor(
    { columns, rows, fps }: AnsHeader,
    private readonly screen: Encoder,
  ) {
    this.header = `${OPENING}version=${VERSION};columns=${columns};rows=${rows};fps=${fps}${CLOSING}`;
  }

  encode(frame: Frame): Uint8Array {
    const { header } = this;
    this.header = '';
    const bytes = this.screen.encode(frame);
    return header ? Buffer.concat([Buffer.from(header), bytes]) : bytes;
  }

  end(): Uint8Array {
    return Buffer.from('\r\n');
  }
}

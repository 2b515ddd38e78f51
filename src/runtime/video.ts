import { spawn, type ChildProcessWithoutNullStreams } from 'node:child_process';
import { once } from 'node:events';
import fs from 'node:fs';
import os from 'node:os';
import path from 'node:path';
import { text } from 'node:stream/consumers';
import { InputError } from '../core/errors.js';
import type { Size } from '../core/geometry/index.js';
import type { Destination } from './sink.js';

const CODECS = {
  mp4: '-c:v libx264 -preset veryfast -crf 18 -movflags +faststart',
  webm: '-c:v libvpx-vp9 -deadline good -cpu-used 5 -row-mt 1 -crf 30 -b:v 0',
};

export interface VideoOptions extends Size {
  format: keyof typeof CODECS;
  fps: number;
  scale: number;
  hasAlpha: boolean;
}

/** Streams raw frames through ffmpeg into a temporary file, since it must seek, and copies the file at the end. */
export class Video implements Destination {
  /** Nothing blocks before `finish`, so signals are caught as for a file, and the temporary folder is removed. */
  readonly kind = 'file';
  private readonly folder = fs.mkdtempSync(path.join(os.tmpdir(), 'fire2d-'));
  private readonly file = path.join(this.folder, 'video');
  private readonly ffmpeg: ChildProcessWithoutNullStreams;
  private readonly outcome: Promise<Error | undefined>;
  private finalSize: number | undefined;

  constructor(
    private readonly destination: Destination,
    options: VideoOptions,
  ) {
    // ffmpeg gets its own process group, so that it survives Ctrl-C and finishes the file.
    this.ffmpeg = spawn('ffmpeg', [...argumentsFor(options), this.file], { detached: true, windowsHide: true });
    this.ffmpeg.stdin.on('error', () => undefined);
    this.outcome = Promise.all([once(this.ffmpeg, 'close'), text(this.ffmpeg.stderr)]).then(
      ([[status], log]) =>
        status === 0
          ? undefined
          : new InputError(`ffmpeg failed: ${log.split('\n')[0]}; check that it can write ${options.format}`),
      () => new InputError(`.${options.format} needs ffmpeg; install it from ffmpeg.org, or write a .gif`),
    );
  }

  get size(): number {
    return this.finalSize ?? fs.statSync(this.file, { throwIfNoEntry: false })?.size ?? 0;
  }

  async write(bytes: Uint8Array): Promise<void> {
    const error = await new Promise<Error | null | undefined>((resolve) => this.ffmpeg.stdin.write(bytes, resolve));
    if (error) throw (await this.outcome) ?? error;
  }

  async finish(wasInterrupted: () => Promise<boolean>): Promise<string | undefined> {
    this.ffmpeg.stdin.end();
    const failure = await this.outcome;
    if (failure) throw failure;
    this.finalSize = this.size;
    for await (const chunk of fs.createReadStream(this.file)) await this.destination.write(chunk as Buffer);
    return this.destination.finish(wasInterrupted);
  }

  abandon(): void {
    if (this.ffmpeg.pid !== undefined) this.ffmpeg.kill('SIGKILL');
    fs.rmSync(this.folder, { recursive: true, force: true });
    this.destination.abandon();
  }
}

function argumentsFor({ format, width, height, fps, scale, hasAlpha }: VideoOptions): string[] {
  // Players need even sides, and guess the colour matrix of an untagged video.
  const filters = `scale=iw*${scale}:ih*${scale}:flags=neighbor,pad=ceil(iw/2)*2:ceil(ih/2)*2:color=black@0,scale=out_color_matrix=bt709`;
  const input = `-f rawvideo -pixel_format rgb32 -video_size ${width}x${height} -framerate ${fps} -i -`;
  const colors = `-pix_fmt ${hasAlpha ? 'yuva420p' : 'yuv420p'} -colorspace bt709 -color_primaries bt709 -color_trc iec61966-2-1`;
  return `-loglevel error ${input} -vf ${filters} ${colors} ${CODECS[format]} -fflags +bitexact -f ${format}`.split(
    ' ',
  );
}

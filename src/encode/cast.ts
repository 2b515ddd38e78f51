import { cursorHide, cursorShow } from 'ansi-escapes';
import type { Frame } from '../core/raster/index.js';
import type { AnsHeader } from './ans.js';
import type { Encoder } from './encoder.js';

/** asciicast v2, which every version of asciinema plays: a header line, and then one event for each frame. */
export class CastEncoder implements Encoder {
  private readonly decoder = new TextDecoder();
  private frames = 0;

  constructor(
    private readonly header: AnsHeader,
    private readonly screen: Encoder,
  ) {}

  encode(frame: Frame): Uint8Array {
    const isFirst = this.frames === 0;
    const header = isFirst
      ? `${JSON.stringify({ version: 2, width: this.header.columns, height: this.header.rows })}\n`
      : '';
    const event = this.event((isFirst ? cursorHide : '') + this.decoder.decode(this.screen.encode(frame)));
    this.frames++;
    return Buffer.from(header + event);
  }

  /** The final event comes one frame period after the last frame, so that the last frame has its full duration. */
  end(): Uint8Array {
    return Buffer.from(this.event(`\r\n${cursorShow}`));
  }

  private event(text: string): string {
    return `${JSON.stringify([Number((this.frames / this.header.fps).toFixed(6)), 'o', text])}\n`;
  }
}

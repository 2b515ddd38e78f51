// gifenc ships no types. These cover the part that fire2d uses.
declare module 'gifenc' {
  interface FrameOptions {
    /** With `auto: false`, the caller writes the header and marks the first frame. */
    first: boolean;
    /** RGB triples. Undefined reuses the first frame's. */
    palette: number[][] | undefined;
    /** In milliseconds. */
    delay: number;
    /** 0 repeats for ever, and -1 plays once. */
    repeat: number;
    transparent: boolean;
    transparentIndex: number;
    /** The GIF disposal method: 1 keeps the frame, and 2 clears it. */
    dispose: number;
  }

  export interface GifWriter {
    writeHeader(): void;
    writeFrame(indexes: Uint8Array, width: number, height: number, options: FrameOptions): void;
    finish(): void;
    bytesView(): Uint8Array;
    reset(): void;
  }

  const gifenc: { GIFEncoder(options: { auto: boolean }): GifWriter };
  export default gifenc;
}

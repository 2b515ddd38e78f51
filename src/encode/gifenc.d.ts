declare module 'gifenc' {
  interface FrameOptions {
    first: boolean;
    palette: number[][] | undefined;
    /** In milliseconds. */
    delay: number;
    /** 0 repeats for ever, and -1 plays once. */
    repeat: number;
    transparent: boolean;
    transparentIndex: number;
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

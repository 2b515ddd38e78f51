import type { Size } from '../core/geometry/index.js';
import type { ColorMode, Frame } from '../core/raster/index.js';

/** A key by its character or name (`up`, `shift-left`, `enter`…), or the mouse at a point in the frame's pixels. */
export type Input =
  | { kind: 'key'; key: string }
  | {
      kind: 'move' | 'drag' | 'click' | 'right-drag' | 'right-click' | 'wheel-up' | 'wheel-down';
      x: number;
      y: number;
    };

export interface Lettering {
  /** The pixels of one of the terminal's cells. */
  cell: Size;
  /** Whether a frame's letters are shown. Images and pixel displays leave them out. */
  showsLetters: boolean;
}

/** What a scene is drawn for. The size is in pixels. */
export interface Stage extends Size, Lettering {
  color: ColorMode;
  /** The terminal's own background, if it is known. */
  behind?: number;
  /** Whether it is shown on a terminal's background, which may be light or dark. */
  hasUnknownBackground?: boolean;
  /** Whether each pair of pixel rows is shown as one row. */
  hasTallPixels?: boolean;
  /** Whether its frames have an opacity for each pixel. */
  hasAlpha?: boolean;
  /** Makes the scene repeat after this many steps. */
  period?: number;
}

/** Something that the frame loop can run. A scene has no clock: it only counts its steps. */
export interface Scene {
  /** False while nothing changes by itself, so that the loop can sleep. */
  readonly isMoving: boolean;
  /** Called before any other method, and again whenever the stage changes. */
  enter(stage: Stage): void;
  step(): void;
  /**
   * `lag`, from 0 to 1, is how many steps the frame's time is behind the last step, for interpolation. A slow scene
   * returns an iterator that draws the frame in parts, so that input is handled between them.
   */
  draw(frame: Frame, lag: number): Iterator<void> | void;
  /** The colours that its frames will have, for formats with a fixed palette. */
  sampleColors(first: Frame): Iterable<number>;
  input?(input: Input): void;
}

/** A stage's size in whole terminal cells. */
export const cellsOf = ({ width, height, cell }: Stage): Size => ({
  width: Math.floor(width / cell.width),
  height: Math.floor(height / cell.height),
});

import { checkCallback, checkOptions } from '../errors.js';
import { polygonArea } from '../geometry/index.js';
import type { Visibility } from '../visibility/index.js';
import { floorOf, type FloorOptions, type Grid } from './floor.js';

const MAX_CELLS = 2 ** 22;

export interface ExposureOptions extends FloorOptions {
  /** How far each cell sees. Unlimited by default. */
  range?: number;
  /** Called after each row with the fraction completed. */
  onProgress?: (share: number) => void;
}

/** Returns the area visible from each cell's centre, or 0 for a cell that is not floor. */
export function exposureOf(visibility: Visibility, options: ExposureOptions = {}): Grid<Float64Array> {
  checkOptions('exposureOf', options, ['range', 'from', 'onProgress']);
  const { range, from, onProgress } = options;
  checkCallback('onProgress', onProgress);
  const { columns, rows, values: floor } = floorOf(visibility, [], from, MAX_CELLS);
  const values = new Float64Array(floor.length);
  const view = range === undefined ? undefined : { range };
  for (let y = 0; y < rows; y++) {
    for (let x = 0, cell = y * columns; x < columns; x++, cell++) {
      if (floor[cell]) values[cell] = polygonArea(visibility.polygon(x + 0.5, y + 0.5, view));
    }
    onProgress?.((y + 1) / rows);
  }
  return { columns, rows, values };
}

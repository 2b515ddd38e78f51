const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** From 0 to 15, in a 4×4 pattern that does not move, so that dithering cannot flicker. */
export const thresholdAt = (x: number, y: number): number => BAYER[(y & 3) * 4 + (x & 3)];

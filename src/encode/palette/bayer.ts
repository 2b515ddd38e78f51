// Ordered dithering. See Bryce Bayer, "An Optimum Method for Two-Level Rendition of Continuous-Tone Pictures".

const BAYER = [0, 8, 2, 10, 12, 4, 14, 6, 3, 11, 1, 9, 15, 7, 13, 5];

/** The threshold for a pixel, from 0 to 15. The 4×4 pattern is fixed, so dithering does not flicker. */
export const thresholdAt = (x: number, y: number): number => BAYER[(y & 3) * 4 + (x & 3)];

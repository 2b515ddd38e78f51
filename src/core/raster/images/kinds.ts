const SIGNS = {
  PNG: /^\x89PNG/,
  PGM: /^P[25]\s+(#|\d+\s+(#|\d))/,
  JPEG: /^\xff\xd8\xff/,
  WebP: /^RIFF[^]{4}WEBP/,
  GIF: /^GIF8[79]a/,
  BMP: /^BM[^]{4}\0{4}/,
};

/** The kind of image that a file is, if it is one. */
export function imageKindOf(bytes: Uint8Array): keyof typeof SIGNS | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  return (Object.keys(SIGNS) as (keyof typeof SIGNS)[]).find((kind) => SIGNS[kind].test(start));
}

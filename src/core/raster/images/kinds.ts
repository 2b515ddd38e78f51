const SIGNATURES = {
  PNG: /^\x89PNG/,
  PGM: /^P[25]\s+(#|\d+\s+(#|\d))/,
  JPEG: /^\xff\xd8\xff/,
  WebP: /^RIFF[^]{4}WEBP/,
  GIF: /^GIF8[79]a/,
  BMP: /^BM[^]{4}\0{4}/,
};

/** Detects an image format from the file's signature. */
export function imageKindOf(bytes: Uint8Array): keyof typeof SIGNATURES | undefined {
  const start = String.fromCharCode(...bytes.subarray(0, 32));
  return (Object.keys(SIGNATURES) as (keyof typeof SIGNATURES)[]).find((kind) => SIGNATURES[kind].test(start));
}

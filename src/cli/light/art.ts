import fs from 'node:fs';
import { createRequire } from 'node:module';
import { decodePng, imageKindOf } from '../../core/raster/index.js';
import { InputError, type Image, type Size } from '../../index.js';

const MOST_MEGAPIXELS = 150;

function checkSize({ width, height }: Size): void {
  if (width * height <= MOST_MEGAPIXELS * 1e6) return;
  throw new InputError(`the art is over ${MOST_MEGAPIXELS} million pixels; scale it down, or add --no-art`);
}

const DECODERS: Partial<Record<string, (bytes: Uint8Array) => Image | Promise<Image>>> = {
  PNG: (bytes) => decodePng(bytes, checkSize),
  JPEG: async (bytes) =>
    (await import('jpeg-js')).decode(bytes, {
      useTArray: true,
      maxResolutionInMP: MOST_MEGAPIXELS,
      maxMemoryUsageInMB: 3000,
    }),
  async WebP(bytes) {
    const { default: decode, init } = await import('@jsquash/webp/decode.js');
    // Left to itself, it would fetch its code from a URL.
    const code = createRequire(import.meta.url).resolve('@jsquash/webp/codec/dec/webp_dec.wasm');
    await init({ wasmBinary: new Uint8Array(fs.readFileSync(code)).buffer });
    return (await decode(new Uint8Array(bytes).buffer)) as Image;
  },
};

export async function decodeArt(bytes: Uint8Array): Promise<Image> {
  const kind = imageKindOf(bytes) ?? '';
  const decode = DECODERS[kind];
  if (!decode) throw new InputError('the art is not a PNG, WebP or JPEG; export it as one, or add --no-art');
  try {
    return await decode(bytes);
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError(`the art's ${kind} is damaged or too large; export it again, or add --no-art`);
  }
}

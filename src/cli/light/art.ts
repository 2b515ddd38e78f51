import fs from 'node:fs';
import { createRequire } from 'node:module';
import { decodePng, imageKindOf } from '../../core/raster/index.js';
import { InputError, type Image, type Size } from '../../index.js';
import { firstFrameOf, onCanvas } from './animated-webp.js';

const MAX_MEGAPIXELS = 150;

function checkSize({ width, height }: Size): void {
  if (width * height <= MAX_MEGAPIXELS * 1e6) return;
  throw new InputError(`the art is over ${MAX_MEGAPIXELS} million pixels; scale it down, or add --no-art`);
}

async function checkedSizeOf(bytes: Uint8Array): Promise<Size> {
  const size = (await import('image-meta')).imageMeta(bytes) as Size;
  checkSize(size);
  return size;
}

/** Reads a codec's WebAssembly from disk. By default the codec would fetch it from a URL. */
const wasmOf = (codec: string): ArrayBuffer =>
  new Uint8Array(fs.readFileSync(createRequire(import.meta.url).resolve(`@jsquash/${codec}`))).buffer;

const DECODERS: Partial<Record<string, (bytes: Uint8Array) => Image | Promise<Image>>> = {
  PNG: (bytes) => decodePng(bytes, checkSize),
  async JPEG(bytes) {
    const { width, height } = await checkedSizeOf(bytes);
    // Each 8×8 block takes at least one bit. Check that first, since the decoder allocates the whole image at once.
    if (8 * bytes.length < (width * height) / 64) throw truncated();
    const { default: decode, init } = await import('@jsquash/jpeg/decode.js');
    await init({ wasmBinary: wasmOf('jpeg/codec/dec/mozjpeg_dec.wasm'), printErr: onLibjpegMessage, quit: onQuit });
    return (await decode(new Uint8Array(bytes).buffer, { preserveOrientation: true })) as Image;
  },
  async WebP(bytes) {
    const size = await checkedSizeOf(bytes);
    const { default: decode, init } = await import('@jsquash/webp/decode.js');
    await init({ wasmBinary: wasmOf('webp/codec/dec/webp_dec.wasm') });
    const frame = firstFrameOf(bytes);
    const image = (await decode(new Uint8Array(frame?.file ?? bytes).buffer)) as Image;
    return frame ? onCanvas(image, frame, size) : image;
  },
};

const truncated = () => new InputError("the art's JPEG is cut off; export it again, or add --no-art");

/** Turns libjpeg's messages into errors. It only warns about a truncated file, and would fill in the rest. */
function onLibjpegMessage(message: string): void {
  if (/premature end/i.test(message)) {
    throw truncated();
  }
  if (/color conversion/i.test(message)) {
    throw new InputError("the art's JPEG is CMYK; export it as RGB, or add --no-art");
  }
}

/** Replaces the codec's exit handler, which would set the process's exit status. */
function onQuit(): never {
  throw new Error();
}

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

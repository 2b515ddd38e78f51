import { InputError } from '../errors.js';
import { clamp, mix } from '../math.js';

/** Colours are packed as 0xRRGGBB. This one lets the terminal's own background show. */
export const TRANSPARENT = -1;

/** How many colours a screen can show. */
export const COLOR_MODES = ['truecolor', '256', '16', 'none'] as const;
export type ColorMode = (typeof COLOR_MODES)[number];

export type Triple = [number, number, number];

export const pack = (red: number, green: number, blue: number): number => (red << 16) | (green << 8) | blue;
export const unpack = (color: number): Triple => [(color >> 16) & 255, (color >> 8) & 255, color & 255];
export const toHex = (color: number): string => `#${color.toString(16).padStart(6, '0')}`;

/** Reads `#rgb` or `#rrggbb`; the `#` is optional. */
export function parseHex(text: string): number | undefined {
  const digits = /^#?([\da-f]{3}|[\da-f]{6})$/i.exec(text)?.[1];
  return digits === undefined ? undefined : parseInt(digits.length === 3 ? digits.replace(/./g, '$&$&') : digits, 16);
}

/** The linear light, from 0 to 1, of each 8-bit sRGB value. Lights must be summed in linear values, not in sRGB. */
export const LINEAR = Float64Array.from({ length: 256 }, (_, channel) => {
  const share = channel / 255;
  return share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4;
});

export const toLinear = (color: number): Triple => [
  LINEAR[(color >> 16) & 255],
  LINEAR[(color >> 8) & 255],
  LINEAR[color & 255],
];

/** Encodes linear light as an sRGB channel, from 0 to 255. */
export function encodeChannel(light: number): number {
  const share = light <= 0.0031308 ? light * 12.92 : 1.055 * light ** (1 / 2.4) - 0.055;
  return Math.round(255 * clamp(share, 0, 1));
}

/** Converts to Oklab. See Björn Ottosson, "A perceptual color space for image processing". */
export function toOklab(color: number): Triple {
  const [r, g, b] = toLinear(color);
  const l = Math.cbrt(0.4122214708 * r + 0.5363325363 * g + 0.0514459929 * b);
  const m = Math.cbrt(0.2119034982 * r + 0.6806995451 * g + 0.1073969566 * b);
  const s = Math.cbrt(0.0883024619 * r + 0.2817188376 * g + 0.6299787005 * b);
  return [
    0.2104542553 * l + 0.793617785 * m - 0.0040720468 * s,
    1.9779984951 * l - 2.428592205 * m + 0.4505937099 * s,
    0.0259040371 * l + 0.7827717662 * m - 0.808675766 * s,
  ];
}

/** Interpolates between two Oklab colours, and returns 0xRRGGBB. */
export function mixOklab(from: Triple, to: Triple, share: number): number {
  const lightness = mix(from[0], to[0], share);
  const a = mix(from[1], to[1], share);
  const b = mix(from[2], to[2], share);
  const l = (lightness + 0.3963377774 * a + 0.2158037573 * b) ** 3;
  const m = (lightness - 0.1055613458 * a - 0.0638541728 * b) ** 3;
  const s = (lightness - 0.0894841775 * a - 1.291485548 * b) ** 3;
  return pack(
    encodeChannel(4.0767416621 * l - 3.3077115913 * m + 0.2309699292 * s),
    encodeChannel(-1.2684380046 * l + 2.6097574011 * m - 0.3413193965 * s),
    encodeChannel(-0.0041960863 * l - 0.7034186147 * m + 1.707614701 * s),
  );
}

/** Interpolates between two sRGB colours, channel by channel. `share` runs from 0 to 1. */
export function blend(from: number, to: number, share: number): number {
  const weight = (share * 256 + 0.5) | 0;
  const redBlue = ((from & 0xff00ff) * (256 - weight) + (to & 0xff00ff) * weight + 0x800080) >>> 8;
  const green = ((from & 0xff00) * (256 - weight) + (to & 0xff00) * weight + 0x8000) >>> 8;
  return (redBlue & 0xff00ff) | (green & 0xff00);
}

/** The screen blend mode, which approximates adding two lights. */
export function screen(a: number, b: number): number {
  const dark = (shift: number) => (((~a >> shift) & 255) * ((~b >> shift) & 255) * 257 + 32896) >>> 16;
  return ~((dark(16) << 16) | (dark(8) << 8) | dark(0)) & 0xffffff;
}

/** The maximum of each channel. The top byte is taken from `a`. */
export const lighten = (a: number, b: number): number =>
  (a & 0xff000000) |
  Math.max(a & 0xff0000, b & 0xff0000) |
  Math.max(a & 0xff00, b & 0xff00) |
  Math.max(a & 0xff, b & 0xff);

/** Squared Euclidean distance in sRGB. */
export const squaredDistance = (a: number, b: number): number =>
  ((a >> 16) - (b >> 16)) ** 2 + (((a >> 8) & 255) - ((b >> 8) & 255)) ** 2 + ((a & 255) - (b & 255)) ** 2;

/** Perceived brightness, from 0 to 255, with the weights of BT.601. */
export const luma = (color: number): number =>
  (77 * ((color >> 16) & 255) + 150 * ((color >> 8) & 255) + 29 * (color & 255)) >> 8;

/** Pass `TRANSPARENT` as `min` to allow it. */
export function checkColor(name: string, color: number, min = 0): number {
  if (Number.isInteger(color) && color >= min && color <= 0xffffff) return color;
  const more = min === TRANSPARENT ? ' or TRANSPARENT' : '';
  throw new InputError(`${name} must be a number such as 0xff8800${more}, not ${String(color)}`);
}

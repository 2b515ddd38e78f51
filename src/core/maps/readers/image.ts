import { InputError } from '../../errors.js';
import { decodePng, luma, pack } from '../../raster/index.js';
import { fromUtf8 } from '../../text.js';
import type { Reader } from '../file.js';
import { cellMap } from '../grid.js';
import { checkGridSize, type WallMap } from '../map.js';

/** Each pixel is a cell. Opaque pixels are walls or, if the image has no transparency, dark pixels are. */
export const readImage: Reader = ({ image, bytes, text }) => {
  if (image === 'PGM' || /^P2\s+(#|\d+\s+\d)/.test(text)) {
    return readPgm(bytes ?? Uint8Array.from(text, (letter) => letter.charCodeAt(0)));
  }
  if (image === undefined) return undefined;
  if (image !== 'PNG') throw new InputError(`this is a ${image} image; save it as a PNG, with a pixel for each cell`);
  const { width, height, data } = decodePng(bytes!, (size) => checkGridSize(size.width, size.height));
  const opaque = new Uint8Array(width * height).map((_, cell) => Number(data[4 * cell + 3] >= 128));
  const isDark = (_: number, cell: number) =>
    Number(luma(pack(data[4 * cell], data[4 * cell + 1], data[4 * cell + 2])) < 128);
  return cellMap(opaque.includes(0) ? opaque : opaque.map(isDark), width, height, 'image');
};

function readPgm(bytes: Uint8Array): WallMap {
  const start = String.fromCharCode(...bytes.subarray(0, 4096));
  const header = /^P([25])(?:\s|#.*\n)+(\d+)(?:\s|#.*\n)+(\d+)(?:\s|#.*\n)+(\d+)\s/.exec(start.replaceAll('\r', '\n'));
  const [kind, width, height, white] = header?.slice(1).map(Number) ?? [];
  const damaged = new InputError('this PGM is damaged or cut off; export it again');
  if (!(width * height * white > 0)) throw damaged;
  checkGridSize(width, height);
  const body = bytes.subarray(header![0].length);
  const cells = new Uint8Array(width * height);
  let count = 0;
  const add = (grey: number) => (cells[count++] = Number(grey < white / 2));
  if (kind === 2) for (const [, digits] of fromUtf8(body).matchAll(/#.*|(\d+)/g)) void (digits && add(Number(digits)));
  else if (white < 256) body.subarray(0, cells.length).forEach(add);
  else for (let at = 0; at + 1 < body.length; at += 2) add(256 * body[at] + body[at + 1]);
  if (count < cells.length) throw damaged;
  return cellMap(cells, width, height, 'image');
}

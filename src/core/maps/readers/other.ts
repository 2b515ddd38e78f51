import { InputError } from '../../errors.js';
import type { Reader } from '../file.js';
import { checkJsonSize } from '../json.js';

export const refuseBinary: Reader = ({ text }) => {
  if (!/\S/.test(text)) throw new InputError('the map is empty; draw one with # for walls and . for floor');
  if (text.includes('\0')) {
    throw new InputError('the map is a binary file, or UTF-16; give it as plain UTF-8 text, or an image as its bytes');
  }
  return undefined;
};

const AS_JSON = 'give its walls as JSON: {"width", "height", "segments"}';

const OTHERS: [RegExp, string][] = [
  [/<svg[\s>]/, `this is SVG; save it as a PNG, or ${AS_JSON}`],
  [/^\s*(SRID=\d+;)?((MULTI)?(POLYGON|LINESTRING|POINT)|GEOMETRYCOLLECTION)[ ZM]*\(/im, `this is WKT; ${AS_JSON}`],
  [
    /"type"\s*:\s*"(Feature(Collection)?|(Multi)?(Polygon|LineString)|GeometryCollection)"/,
    `this is GeoJSON; ${AS_JSON}`,
  ],
  [/^\W*x1\W+y1\W+x2\W+y2/i, `this is a table of segments; ${AS_JSON}`],
  [/^\s*(<\?xml[^>]*>\s*)?<tileset\s|"type"\s*:\s*"tileset"/, 'this is a Tiled tileset; give the map that uses it'],
  [/^\s*<(\?xml|!doctype|html)/i, 'this is XML or HTML, but no Tiled map; give a map file'],
  [/^version https:\/\/git-lfs/, 'this is a Git LFS pointer; fetch the file with git lfs pull'],
];

export const refuseOtherFormats: Reader = (file) => {
  const start = file.text.slice(0, 4000);
  for (const [sign, message] of OTHERS) if (sign.test(start)) throw new InputError(message);
  // The text readers will parse it, as rows.
  if (/^\s*\[\s*([[{"\d-]|true|false|null|$)/.test(start)) checkJsonSize(file.text);
  if (!file.json) return undefined;
  throw new InputError(
    'a JSON map needs "width", "height" and "segments", or must come from Tiled, LDtk, Foundry or a Universal VTT export',
  );
};

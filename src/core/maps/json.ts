import { parseHex } from '../color.js';
import { InputError, printable } from '../errors.js';
import type { Point } from '../math.js';
import { checkMapSize, checkedSegments } from './checks.js';
import { fields, list, number, point, wrong, type Fields } from './fields.js';
import type { MapLight, WallMap } from './map.js';
import { readPlainJson } from './readers/plain-json.js';

/** Reads free segments, or a Universal VTT export. */
export function readJsonMap(text: string): WallMap {
  let root: Fields;
  try {
    root = JSON.parse(text) as Fields;
  } catch (error) {
    throw new InputError(
      `the map is not valid JSON (${printable((error as Error).message)}); fix it or export it again`,
    );
  }
  if (root.resolution !== undefined) return readUniversalVtt(root);
  if ((root.segments ?? root.cells ?? root.walls ?? root.doors) !== undefined) return readPlainJson(root);
  if (root.layers !== undefined) throw new InputError('this is a Tiled JSON map; export its wall layer as CSV');
  throw new InputError('a JSON map needs "width", "height" and "segments", or the "resolution" of Universal VTT');
}

function readUniversalVtt(root: Fields): WallMap {
  const resolution = fields(root.resolution, 'resolution');
  const { x: width, y: height } = point(resolution.map_size, 'resolution.map_size');
  checkMapSize({ width, height });
  const origin = point(resolution.map_origin ?? { x: 0, y: 0 }, 'resolution.map_origin');
  const place = (value: unknown, path: string): Point => {
    const { x, y } = point(value, path);
    return { x: x - origin.x, y: y - origin.y };
  };
  const each = <T>(key: string, read: (value: unknown, path: string) => T): T[] =>
    list(root[key] ?? [], key).map((value, index) => read(value, `${key}[${index}]`));
  const polyline = (value: unknown, path: string) => list(value, path).map((end) => place(end, `a point of ${path}`));

  const doors = each('portals', (value, path) => {
    const portal = fields(value, path);
    const [from, to] = polyline(portal.bounds, `${path}.bounds`) as (Point | undefined)[];
    if (!from || !to) throw wrong(`${path}.bounds`, 'two points');
    if (typeof (portal.closed ?? false) !== 'boolean') throw wrong(`${path}.closed`, 'true or false');
    return { from, to, closed: portal.closed === true };
  });
  const lights = each('lights', (value, path): MapLight => {
    const { position, range, intensity, color } = fields(value, path);
    const amount = (given: unknown, key: string) =>
      given === undefined || given === null ? undefined : Math.max(0, number(given, `${path}.${key}`));
    return {
      ...place(position, `${path}.position`),
      range: amount(range, 'range'),
      intensity: amount(intensity, 'intensity'),
      // AARRGGBB
      color: typeof color === 'string' ? parseHex(color.slice(-6)) : undefined,
    };
  });

  if (root.line_of_sight === undefined) throw wrong('line_of_sight', 'a list');
  const lines = [...each('line_of_sight', polyline), ...each('objects_line_of_sight', polyline)];

  const flat: number[] = [];
  for (const line of lines) {
    for (let end = 1; end < line.length; end++) flat.push(line[end - 1].x, line[end - 1].y, line[end].x, line[end].y);
  }
  return {
    width,
    height,
    dialect: 'uvtt',
    gridded: true,
    segments: checkedSegments(flat),
    doors,
    lights,
  };
}

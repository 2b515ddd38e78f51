import type { Point } from '../../geometry/index.js';
import { parseHex } from '../../raster/index.js';
import { checkMapSize, checkedSegments } from '../checks.js';
import { amount, each, fields, flag, list, point, wrong } from '../fields.js';
import type { Reader } from '../file.js';
import { edgesOf } from '../shapes.js';

/** How PNG, WebP and JPEG begin in base64. Some converters put a path there. */
const IMAGE = /^(iVBOR|UklGR|\/9j\/)/;

/** AARRGGBB. */
const colorIn = (value: unknown) => (typeof value === 'string' ? parseHex(value.slice(-6)) : undefined);

export const readUniversalVtt: Reader = ({ json: root }) => {
  if (root?.resolution === undefined) return undefined;
  const resolution = fields(root.resolution, 'resolution');
  const { x: width, y: height } = point(resolution.map_size, 'resolution.map_size');
  checkMapSize({ width, height });
  const origin = point(resolution.map_origin ?? { x: 0, y: 0 }, 'resolution.map_origin');
  const place = (value: unknown, path: string): Point => {
    const { x, y } = point(value, path);
    return { x: x - origin.x, y: y - origin.y };
  };
  const polyline = (value: unknown, path: string) => list(value, path).map((end) => place(end, `a point of ${path}`));
  const segmentsOf = (key: string, isClosed: boolean) =>
    checkedSegments(each(root[key], key, polyline).flatMap((line) => edgesOf(line, isClosed && line.length > 2)));

  // Objects become rings of terrain: an object is visible, hides what is behind it, and lets out a light inside it.
  const objects = segmentsOf('objects_line_of_sight', true);
  const environment = fields(root.environment ?? {}, 'environment');
  return {
    width,
    height,
    dialect: 'uvtt',
    gridded: true,
    segments: segmentsOf('line_of_sight', false),
    ...(objects.length > 0 && { walls: [{ kind: 'terrain', segments: objects }] }),
    doors: each(root.portals, 'portals', ({ bounds, closed }, path) => {
      const [from, to] = polyline(bounds, `${path}.bounds`) as (Point | undefined)[];
      if (!from || !to) throw wrong(`${path}.bounds`, 'two points');
      return { from, to, closed: flag(closed, `${path}.closed`, true) };
    }),
    lights: each(root.lights, 'lights', ({ position, range, intensity, color, shadows }, path) => ({
      ...place(position, `${path}.position`),
      range: amount(range, `${path}.range`),
      intensity: amount(intensity, `${path}.intensity`),
      color: colorIn(color),
      ...(shadows === false && { shadows }),
    })),
    ambient: colorIn(environment.ambient_light),
    ...(typeof root.image === 'string' &&
      IMAGE.test(root.image) && { art: { base64: root.image, isLit: environment.baked_lighting === true } }),
  };
};

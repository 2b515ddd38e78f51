import { InputError } from '../../errors.js';
import type { Point } from '../../geometry/index.js';
import { TAU } from '../../math.js';
import { parseHex } from '../../raster/index.js';
import { each, fields, list, number } from '../fields.js';
import { LIMITS, type MapLight } from '../map.js';

/** Converts from pixels on the scene's canvas to grid squares of its background image. */
export type Place = (x: unknown, y: unknown, path: string) => Point;

const RING_SIDES = 24;
const radians = (degrees: number) => (degrees * Math.PI) / 180;

/** Foundry's colour only tints a white light, and black is no tint. So white is added, up to full brightness. */
const tinted = (tint = 0): number | undefined =>
  tint ? tint + 0x010101 * (255 - Math.max(tint >> 16, (tint >> 8) & 255, tint & 255)) : undefined;

/** A scene's lights and darkness sources, less the lights inside darkness. `perSquare` is range units per square. */
export function sourcesOf(
  documents: unknown,
  place: Place,
  perSquare: number,
): Record<'lights' | 'darkness', MapLight[]> {
  if (list(documents ?? [], 'lights').length > LIMITS.sceneLights) {
    throw new InputError(`the scene has over ${LIMITS.sceneLights} lights; remove some`);
  }
  const [lights, darkness]: MapLight[][] = [[], []];
  each(documents, 'lights', (light, path) => {
    const {
      dim,
      bright,
      angle,
      negative,
      luminosity,
      color = light.tintColor,
    } = fields(light.config ?? light, `${path}.config`);
    if (light.hidden === true) return;
    // Before version 12 darkness had a luminosity below 0, and before that a range below 0.
    const isDark = negative === true || [luminosity, dim, bright].some((value) => Number(value) < 0);
    const reach = Math.max(...[dim, bright].map((range) => Math.abs(number(range ?? 0, `the range of ${path}`))));
    const isCone = Number(angle) > 0 && Number(angle) < 360;
    (isDark ? darkness : lights).push({
      ...place(light.x, light.y, path),
      range: reach / perSquare,
      color: typeof color === 'string' ? tinted(parseHex(color)) : undefined,
      // With no rotation it points down.
      ...(isCone && {
        direction: radians(90 + number(light.rotation ?? 0, `${path}.rotation`)),
        fov: radians(Number(angle)),
      }),
      ...(light.walls === false && { shadows: false }),
    });
  });
  const isInTheDark = ({ x, y }: Point) => darkness.some((dark) => Math.hypot(x - dark.x, y - dark.y) < dark.range!);
  return { lights: lights.filter((light) => !isInTheDark(light)), darkness };
}

/** A polygon that circumscribes a source's range, as x1, y1, x2, y2… */
export function ringAround({ x, y, range = 0 }: MapLight): number[] {
  const radius = range / Math.cos(Math.PI / RING_SIDES);
  const corner = (index: number) => {
    const angle = (TAU * (index % RING_SIDES)) / RING_SIDES;
    return [x + radius * Math.cos(angle), y + radius * Math.sin(angle)];
  };
  return Array.from({ length: range > 0 ? RING_SIDES : 0 }, (_, side) => [...corner(side), ...corner(side + 1)]).flat();
}

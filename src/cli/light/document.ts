import { clamp } from '../../core/math.js';
import { toJson } from '../../encode/light-report.js';
import { toText } from '../../encode/light-text.js';
import { toSvg } from '../../encode/svg.js';
import { litFloorOf, type Light, type Lighting, type Size } from '../../index.js';
import type { Level } from '../../scenes/light/level.js';
import { describeUnlit } from '../../scenes/light/overlays.js';
import type { LightSettings } from '../../scenes/light/scene.js';
import type { LightRequest } from './request.js';
import { universalVttOf } from './uvtt.js';

export const polygonFinder =
  ({ visibility }: Level, { algorithm, rays }: LightSettings) =>
  (light: Light): Float64Array =>
    visibility.polygon(light.x, light.y, { ...light, algorithm, rays });

/** What is seen is rounded to a grain that follows the map's size, so the last digits would tell of that. */
function withShortNumbers(text: string, { width, height }: Size): string {
  const decimals = clamp(6 - Math.floor(Math.log10(Math.max(width, height))), 0, 100);
  return text.replace(/\d+\.\d{7,}(e-\d+)?/g, (number) => String(Number(Number(number).toFixed(decimals))));
}

/** A level that has been played out, as text, SVG, JSON or Universal VTT. */
export function documentOf(level: Level, lighting: Lighting, { format, settings, plan }: LightRequest): Uint8Array {
  const { map, visibility, lights, walking, exposure, crop } = level;
  const { unlit, markers } = settings;
  const routes = walking?.walk.routes;
  const illumination = lighting.illuminate();

  const bytesOf = (text: string) => Buffer.from(crop ? withShortNumbers(text, crop) : text);
  const litFloor = unlit || plan.cover ? litFloorOf(visibility, lights, { from: map.lights }) : undefined;
  if (format === 'json') return bytesOf(toJson(map, illumination, { routes, crop, litFloor, exposure }));
  if (unlit) process.stderr.write(`${describeUnlit(litFloor!)}\n`);
  if (format === 'uvtt') return universalVttOf(level, plan.hasOwnArt);
  if (format === 'text') return toText(visibility, illumination, crop);
  return bytesOf(toSvg(visibility, illumination, { routes, crop, markers, litFloor: unlit ? litFloor : undefined }));
}

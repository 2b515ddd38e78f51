import { toJson } from '../../encode/light-report.js';
import { toText } from '../../encode/light-text.js';
import { toSvg } from '../../encode/svg.js';
import { litFloorOf, type Light, type Lighting } from '../../index.js';
import type { Level } from '../../scenes/light/level.js';
import { describeUnlit } from '../../scenes/light/overlays.js';
import type { LightSettings } from '../../scenes/light/scene.js';
import type { LightRequest } from './request.js';

export const polygonFinder =
  ({ visibility }: Level, { algorithm, rays }: LightSettings) =>
  (light: Light): Float64Array =>
    visibility.polygon(light.x, light.y, { ...light, algorithm, rays });

/** A level that has been played out, as text, SVG or JSON. */
export function documentOf(level: Level, lighting: Lighting, { format, settings, plan }: LightRequest): Uint8Array {
  const { map, visibility, lights, walking, exposure, crop } = level;
  const { unlit, markers } = settings;
  const routes = walking?.walk.routes;
  const illumination = lighting.illuminate();

  const litFloor = unlit || plan.cover ? litFloorOf(visibility, lights) : undefined;
  if (format === 'json') return Buffer.from(toJson(map, illumination, { routes, crop, litFloor, exposure }));
  if (unlit) process.stderr.write(`${describeUnlit(litFloor!)}\n`);
  if (format === 'text') return toText(visibility, illumination, crop);
  return Buffer.from(
    toSvg(visibility.world, illumination, { routes, crop, markers, litFloor: unlit ? litFloor : undefined }),
  );
}

import { toJson } from '../../encode/light-report.js';
import { toText } from '../../encode/light-text.js';
import { toSvg } from '../../encode/svg.js';
import { Lighting, litFloorOf, type Light } from '../../index.js';
import { walkTo, type Level } from '../../scenes/light/level.js';
import { describeUnlit } from '../../scenes/light/overlays.js';
import type { LightRequest } from './request.js';

/** A level as text, SVG or JSON, with any walk at its end. */
export function documentOf(level: Level, { format, settings, plan }: LightRequest): Uint8Array {
  const { map, visibility, lights, viewers, walking, exposure } = level;
  const { algorithm, rays, unlit } = settings;
  const polygonOf = (light: Light) => visibility.polygon(light.x, light.y, { ...light, algorithm, rays });
  const lighting = new Lighting(visibility, { lights, viewers, polygonOf });
  const route = walking?.walk.route;
  if (walking) walkTo(walking, lighting, route!.length);
  const illumination = lighting.illuminate();

  const litFloor = unlit || plan.cover ? litFloorOf(visibility, illumination.lights) : undefined;
  if (format === 'json') return Buffer.from(toJson(map, illumination, { route, litFloor, exposure }));
  if (unlit) process.stderr.write(`${describeUnlit(litFloor!)}\n`);
  if (format === 'text') return toText(visibility, illumination);
  return Buffer.from(toSvg(visibility.world, illumination, { route, litFloor: unlit ? litFloor : undefined }));
}

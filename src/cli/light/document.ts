import { clamp } from '../../core/math.js';
import { toJson } from '../../encode/light-report.js';
import { toText } from '../../encode/light-text.js';
import { toSvg } from '../../encode/svg.js';
import { litFloorOf, type Member, type Size } from '../../index.js';
import { describeUnlit } from '../../scenes/light/overlays.js';
import type { LoadedLevel } from './level.js';
import type { LightRequest } from './request.js';
import { universalVttOf } from './uvtt.js';

/** Shortens numbers. The explored area's resolution depends on the map's size, which the last digits would reveal. */
function withShortNumbers(text: string, { width, height }: Size): string {
  const decimals = clamp(6 - Math.floor(Math.log10(Math.max(width, height))), 0, 100);
  return text.replace(/\d+\.\d{7,}(e-\d+)?/g, (number) => String(Number(Number(number).toFixed(decimals))));
}

/** Encodes a level's final state as text, SVG, JSON or Universal VTT. */
export function documentOf(level: LoadedLevel, { format, settings, plan }: LightRequest): Uint8Array {
  const { map, game, walking, exposure, crop, overview } = level;
  const { visibility, lights } = game;
  const { unlit, markers, algorithm, rays } = settings;
  const routes = walking?.walk.routes;
  game.polygonOf = (light) => visibility.polygon(light.x, light.y, { ...light, algorithm, rays });
  const illumination = game.illuminate();
  const names = lights.map(({ name }: Member) => name);

  const bytesOf = (text: string) => Buffer.from(crop ? withShortNumbers(text, crop) : text);
  const litFloor = unlit || plan.cover ? litFloorOf(visibility, lights, { from: map.lights }) : undefined;
  if (format === 'json') {
    return bytesOf(
      toJson(map, overview ? { lights: [], fog: overview } : illumination, { names, routes, crop, litFloor, exposure }),
    );
  }
  if (unlit) process.stderr.write(`${describeUnlit(litFloor!)}\n`);
  if (format === 'uvtt') return universalVttOf(level, plan.hasOwnArt);
  if (format === 'text') {
    return toText(visibility, overview ? { lights: [], fog: overview } : illumination, crop, overview !== undefined);
  }
  return bytesOf(
    toSvg(visibility, illumination, { overview, routes, crop, markers, litFloor: unlit ? litFloor : undefined }),
  );
}

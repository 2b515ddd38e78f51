import { toJson } from '../../encode/light-report.js';
import { toText } from '../../encode/light-text.js';
import { toFoggedSvg, toSvg } from '../../encode/svg.js';
import { Lighting, litFloorOf } from '../../index.js';
import type { Level } from '../../scenes/light/level.js';
import { describeUnlit } from '../../scenes/light/overlays.js';
import type { LightSettings } from '../../scenes/light/scene.js';
import type { Format } from '../output-options.js';

/** A level as text, SVG or JSON. Under fog, each is made only of what the viewers saw. */
export function describe(level: Level, format: Format, settings: LightSettings & { cover?: boolean }): Uint8Array {
  const { map, visibility, viewers, walking, exposure } = level;
  const { algorithm, rays, unlit, cover } = settings;
  const route = walking?.walk.route;
  const lighting = new Lighting(visibility);
  if (viewers !== undefined) walking?.walk.explore(lighting);
  const all = walking ? level.lights.with(0, walking.walk.goTo(route!.length)) : level.lights;
  const lights = (lighting.lights = all.slice(0, viewers));
  if (viewers !== undefined) lighting.viewers = lights;
  const present = lighting.explore();

  const litFloor = (unlit ?? cover) ? litFloorOf(visibility, lights) : undefined;
  if (unlit && format !== 'json') process.stderr.write(`${describeUnlit(litFloor!)}\n`);
  if (format === 'text') return toText(lighting);
  const traced = lights.map((light, index) => ({
    ...light,
    polygon: Float64Array.from(
      present.at(index)?.polygon ?? visibility.polygon(light.x, light.y, { ...light, algorithm, rays }),
    ),
  }));
  if (format === 'json') {
    const told = viewers === undefined ? map : { ...map, passedOver: undefined };
    const explored = viewers === undefined ? undefined : lighting.explored;
    return Buffer.from(toJson(told, traced, { route, litFloor, exposure, explored }));
  }
  if (viewers !== undefined) return Buffer.from(toFoggedSvg(map, traced, [...lighting.explored, ...present], route));
  return Buffer.from(toSvg(visibility.world, traced, route, unlit ? litFloor : undefined));
}

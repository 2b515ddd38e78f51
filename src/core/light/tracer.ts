import type { Point } from '../geometry/index.js';
import type { Visibility } from '../visibility/index.js';
import type { Fan, TracedLight } from './illumination.js';
import type { Light } from './light.js';
import { discSamples, occludersOf } from './reach.js';

const NO_POLYGON = new Float64Array(0);

/** Holds one polygon at a time. Caches a subarray for each length, to avoid allocating one per polygon. */
class PolygonBuffer {
  private numbers = new Float64Array(0);
  private views: Float64Array[] = [];

  copy(source: Float64Array, length: number): Float64Array {
    if (length > this.numbers.length) [this.numbers, this.views] = [new Float64Array(2 * length), []];
    const { numbers } = this;
    for (let at = 0; at < length; at++) numbers[at] = source[at];
    return (this.views[length >> 1] ??= numbers.subarray(0, length));
  }
}

/** A light with only fire2d's fields. x and y start as NaN, so that V8 stores them as doubles from the start. */
// prettier-ignore
const blankLight = (): TracedLight => ({
  x: NaN, y: NaN, range: undefined, direction: undefined, fov: undefined, color: undefined, intensity: undefined,
  softness: undefined, glow: undefined, marker: undefined, shadows: true, flame: undefined,
  polygon: NO_POLYGON, penumbra: [], index: 0, isInSight: true,
});

function copyLight(from: Light, to: TracedLight): TracedLight {
  to.x = from.x;
  to.y = from.y;
  to.range = from.range;
  to.direction = from.direction;
  to.fov = from.fov;
  to.color = from.color;
  to.intensity = from.intensity;
  to.softness = from.softness;
  to.glow = from.glow;
  to.marker = from.marker;
  to.shadows = from.shadows === undefined || Boolean(from.shadows);
  to.flame = undefined;
  return to;
}

/** Traces a list of lights, one polygon at a time. */
export class LightTracer {
  readonly lights: TracedLight[] = [];
  private readonly pool: TracedLight[] = [];
  private count = 0;
  /** For each light, the walls that cast its shadows. */
  private readonly walls: Visibility[] = [];
  private readonly buffers: PolygonBuffer[] = [];
  private polygonOf: ((light: Light) => Float64Array) | undefined;
  private traced = 0;
  /** The next fan to trace: the index of a light, and 0 for its centre or else 1 more than an index in its penumbra. */
  private light = 0;
  private fan = 0;

  /** With `reusesMemory`, each list overwrites the one before, and plain lights allocate nothing. */
  constructor(
    private readonly map: Visibility,
    private readonly reusesMemory = false,
  ) {}

  /** `polygonOf` takes the place of the exact polygon. */
  begin(polygonOf: LightTracer['polygonOf']): void {
    this.polygonOf = polygonOf;
    this.count = this.traced = this.light = this.fan = 0;
  }

  /** Returns a copy of the light, which the caller may change until `end`. */
  add(light: Light, walls: Visibility): TracedLight {
    this.walls[this.count] = walls;
    return (this.lights[this.count] = copyLight(light, (this.pool[this.count++] ??= blankLight())));
  }

  /** Places the penumbra samples of soft lights, for `scale` pixels per map unit. A scale of 0 gives no samples. */
  end(scale: number): void {
    const { lights } = this;
    lights.length = this.count;
    let softLights = 0;
    for (let at = 0; at < lights.length; at++) if (lights[at].softness) softLights++;
    for (let at = 0; at < lights.length; at++) {
      const light = lights[at];
      if (!light.softness || scale === 0) light.penumbra.length = 0;
      else {
        light.penumbra = discSamples(light, this.walls[at], sampleCount(light, scale, softLights))
          .slice(1)
          .map(fanAt);
      }
    }
  }

  /** Returns false if nothing was left to trace. */
  traceNext(): boolean {
    if (this.light === this.count) return false;
    const light = this.lights[this.light];
    const occluders = occludersOf(light, this.walls[this.light]);
    const fan = this.fan === 0 ? light : light.penumbra[this.fan - 1];
    const from = fan === light ? light : { ...light, x: fan.x, y: fan.y };
    if (this.polygonOf && occluders === this.map) fan.polygon = this.polygonOf(from);
    else {
      const length = occluders.trace(from);
      fan.polygon = this.reusesMemory
        ? (this.buffers[this.traced++] ??= new PolygonBuffer()).copy(occluders.latestPolygon, length)
        : occluders.latestPolygon.slice(0, length);
    }
    if (this.fan++ === light.penumbra.length) [this.light, this.fan] = [this.light + 1, 0];
    return true;
  }
}

const fanAt = ({ x, y }: Point): Fan => ({ x, y, polygon: NO_POLYGON });

/** `total` bounds the memory of a picture with hundreds of soft lights. */
const SAMPLES = { min: 12, perPixel: 12, max: 96, total: 20_000 };

export function sampleCount({ softness = 0 }: Light, scale: number, softLights = 1): number {
  const wanted = Math.min(SAMPLES.perPixel * softness * scale, SAMPLES.max, SAMPLES.total / softLights);
  return Math.max(Math.round(wanted), SAMPLES.min);
}

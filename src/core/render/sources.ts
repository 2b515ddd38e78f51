import type { Point } from '../geometry/index.js';
import { bodyOf, brightnessAt, checkLight, colorOf, glowRadius, type Light } from '../light/index.js';
import { clamp } from '../math.js';
import { toLinear } from '../raster/index.js';
import { Visibility } from '../visibility/index.js';
import type { LightingOptions } from './lighting.js';
import { THEMES } from './theme.js';
import { Torch } from './torch.js';

/** Amounts of linear light. Under about 0.1 is shadow, and 1 is bright. */
export interface LightLevel {
  red: number;
  green: number;
  blue: number;
  brightness: number;
}

const POINTS_IN_BODY = { least: 12, most: 96 };

/** How lights shine on a map: their torches, their bodies, and what those reach. */
export class LightSources {
  /** By the index of their lights. */
  readonly torches: (Torch | undefined)[] = [];
  private noWalls: Visibility | undefined;

  constructor(
    private readonly visibility: Visibility,
    private readonly options: Pick<LightingOptions, 'seed' | 'period' | 'polygonOf'>,
  ) {}

  step(): void {
    for (const torch of this.torches) torch?.step();
  }

  levelAt(x: number, y: number, lights: Light[], ambient: number): LightLevel {
    const { visibility } = this;
    const sum = toLinear(ambient);
    for (const light of this.flickering(lights, 1, () => visibility)) {
      const distanceSquared = (x - light.x) ** 2 + (y - light.y) ** 2;
      const perRange = (light.range ?? Infinity) ** -2;
      const brightness = brightnessAt(
        distanceSquared,
        glowRadius(light, visibility) ** -2,
        perRange,
        THEMES.full.leastLight,
      );
      if (brightness === 0) continue;
      const body = bodyWithin(visibility, light, 2 * POINTS_IN_BODY.least);
      const seen =
        body.filter((from) => this.wallsFor(light, visibility).canSee(from.x, from.y, x, y, light)).length /
        body.length;
      toLinear(colorOf(light)).forEach(
        (part, channel) => (sum[channel] += part * seen * brightness * (light.intensity ?? 1)),
      );
    }
    const [red, green, blue] = sum;
    return { red, green, blue, brightness: 0.2126 * red + 0.7152 * green + 0.0722 * blue };
  }

  /** One from each point of its body, for a picture of this scale. It yields after each. */
  *polygonsOf(light: Light, scale: number, walls: Visibility): Generator<void, Float64Array[]> {
    const count = clamp(Math.round(12 * (light.softness ?? 0) * scale), POINTS_IN_BODY.least, POINTS_IN_BODY.most);
    const polygons: Float64Array[] = [];
    for (const point of bodyWithin(walls, light, count)) {
      yield void polygons.push(this.polygonOf({ ...light, ...point }, walls));
    }
    return polygons;
  }

  /** The lights as their torches have them just now. `flameHeight` is in map units. */
  flickering(lights: Light[], flameHeight: number, wallsOf: (light: Light) => Visibility): Light[] {
    const { visibility, torches } = this;
    const { seed = 0, period } = this.options;
    torches.length = lights.length;
    return lights.map((light, index) => {
      if (!checkLight(light).torch) return light;
      const color = colorOf(light);
      // Its place, and not its number, picks the flame, since the number would tell of lights that are out of sight.
      if (torches[index]?.color !== color) {
        torches[index] = new Torch(color, seed + Math.round(31 * light.x + 977 * light.y), period);
      }
      const swayed = torches[index].flicker(light, Math.min(flameHeight, visibility.width / 16));
      return wallsOf(light).canSee(light.x, light.y, swayed.x, swayed.y)
        ? swayed
        : { ...swayed, x: light.x, y: light.y };
    });
  }

  private polygonOf(light: Light, walls: Visibility): Float64Array {
    const { x, y, range, direction, fov } = light;
    const blocking = this.wallsFor(light, walls);
    return (
      (blocking === this.visibility && this.options.polygonOf?.(light)) ||
      blocking.polygon(x, y, { range, direction, fov })
    );
  }

  private wallsFor({ shadows = true }: Light, walls: Visibility): Visibility {
    const { width, height } = walls;
    return shadows ? walls : (this.noWalls ??= new Visibility({ width, height, segments: [] }));
  }
}

/** No point of a light's body is behind a wall, so no light leaks. */
const bodyWithin = (walls: Visibility, light: Light, count: number): Point[] =>
  bodyOf(light, count).filter(({ x, y }, index) => index === 0 || walls.canSee(light.x, light.y, x, y));

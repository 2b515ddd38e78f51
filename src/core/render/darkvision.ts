import type { GameState } from '../game/index.js';
import type { Bounds, Point } from '../geometry/index.js';
import { ambientColorOf, brightnessAt, mayReach, type Light } from '../light/index.js';
import { LINEAR, lighten } from '../raster/index.js';
import type { Sight } from './fog.js';
import type { SEEN_ON_ART } from './theme.js';

type Levels = typeof SEEN_ON_ART;

/** A light that is only drawn. It has no effect on what viewers can see. */
export class GreyLight implements Light {
  x = NaN;
  y = NaN;
  range = NaN;
  intensity = NaN;
  polygon: ArrayLike<number> = [];
  readonly color = 0xfffcf0;
  /** Makes the brightness uniform until near the end of the range. */
  readonly glow = Infinity;
  readonly square = new Float64Array(8);
}

/** A grey light's range as a multiple of the darkvision range, so that it fades only near the edge of vision. */
const RANGE_FACTOR = 1.1;
const FULL_BRIGHTNESS = /* @__PURE__ */ brightnessAt(0, 0, 0, 0);

/**
 * Darkvision and baked lights reveal places where no light is drawn, and those places must look brighter than
 * remembered ones. So each gets a grey light, which the fog clips to what is in sight. The list and its lights are
 * reused.
 */
export class Darkvision {
  private readonly lights: GreyLight[] = [];
  private readonly pool: GreyLight[] = [];
  private count = 0;
  private intensity = NaN;

  constructor(private readonly game: GameState) {}

  /** The ambient colour of what is in sight. */
  ambientFor({ minAmbient }: Levels): number {
    const ambient = ambientColorOf(this.game.ambient);
    return this.game.viewers?.some(hasDarkvision) ? lighten(ambient, minAmbient) : ambient;
  }

  lightsFor(fog: Sight | undefined, bounds: Bounds, levels: Levels): readonly GreyLight[] {
    const ambient = this.ambientFor(levels);
    this.intensity = (LINEAR[(levels.peak >> 8) & 255] - LINEAR[(ambient >> 8) & 255]) / FULL_BRIGHTNESS;
    this.count = 0;
    if (fog && this.intensity > 0 && fog.viewers.some(hasDarkvision)) {
      this.addViewers(fog, bounds);
      this.addBaked(bounds);
    }
    this.lights.length = this.count;
    for (let index = 0; index < this.count; index++) this.shareBrightness(this.lights[index]);
    return this.lights;
  }

  private addViewers({ viewers }: Sight, bounds: Bounds): void {
    for (let index = 0; index < viewers.length; index++) {
      const viewer = viewers[index];
      if (!viewer.darkvision) continue;
      const light = this.add(viewer);
      light.range = RANGE_FACTOR * viewer.darkvision;
      light.polygon = viewer.polygon;
      if (!mayReach(light, bounds)) this.count--;
    }
  }

  /** A baked light that is out of sight gets no grey light, which would reveal its position. */
  private addBaked(bounds: Bounds): void {
    const { game } = this;
    for (let index = 0; index < game.lights.length; index++) {
      const baked = game.lights[index];
      if (!baked.baked || baked.intensity === 0 || !mayReach(baked, bounds)) continue;
      if (!game.isInSight(baked.x, baked.y)) continue;
      const light = this.add(baked);
      const reach = Math.min(baked.range ?? Infinity, game.visibility.width + game.visibility.height);
      const square = (light.polygon = light.square);
      light.range = reach;
      square[0] = square[6] = light.x - reach;
      square[2] = square[4] = light.x + reach;
      square[1] = square[3] = light.y - reach;
      square[5] = square[7] = light.y + reach;
    }
  }

  private add({ x, y }: Point): GreyLight {
    const light = (this.lights[this.count] = this.pool[this.count++] ??= new GreyLight());
    light.x = x;
    light.y = y;
    return light;
  }

  /** Dims overlapping lights, so that a huddled party does not look lit. Only in part, as walls may separate them. */
  private shareBrightness(light: GreyLight): void {
    const { lights } = this;
    let total = 1;
    for (let index = 0; index < lights.length; index++) {
      const other = lights[index];
      if (other === light) continue;
      const share = brightnessAt((other.x - light.x) ** 2 + (other.y - light.y) ** 2, 0, other.range ** -2, 0);
      total += share / FULL_BRIGHTNESS;
    }
    light.intensity = this.intensity / total ** 0.75;
  }
}

const hasDarkvision = ({ darkvision }: Light): boolean => darkvision !== undefined;

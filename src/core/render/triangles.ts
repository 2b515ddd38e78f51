import type { Framing } from '../game/index.js';
import type { Bounds } from '../geometry/index.js';
import { colorOf, falloffOf, type Fan, type Illumination, type Light, type TracedLight } from '../light/index.js';
import { LINEAR, mapX, mapY, toLinear, type Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import type { GreyLight } from './darkvision.js';
import type { Sight } from './fog.js';
import { ART_GLOSS, REMEMBERED_LIGHT } from './theme.js';
import { untone } from './tone.js';
import { FaceQuads } from './triangles-faces.js';
import { FogTriangles } from './triangles-fog.js';
import { FanList, type TriangleList } from './triangles-list.js';

/**
 * A light map for a GPU to draw. Colours are linear red, green and blue. Positions are in pixels from the top left, and
 * triangles wind either way. A list's arrays are replaced when they must grow, so read them each frame.
 *
 * Draw in linear light into a float target, because an 8-bit one rounds away the faint fans of soft lights:
 *
 * 1. Clear to `ambient`. If `hasFog`, clear to black instead, fill `sight` with `ambient`, and use `sight` as the
 *    stencil for step 2.
 * 2. Draw `lights` with screen blending (`ONE, ONE_MINUS_SRC_COLOR`). With multisampling, declare dx and dy `centroid`.
 *    ```glsl
 *    float d2 = dx * dx + dy * dy, s = min(d2 * perRange, 1.0);
 *    float brightness = (1.0 - s) * (1.0 - s) * (1.0 + s) * (leastLight + 4.2 / (1.0 + d2 * perGlow));
 *    vec3 color = 1.0 - exp(-vec3(red, green, blue) * brightness);
 *    ```
 * 3. Fill `sight` and `explored` with `remembered`, using `MAX` blending.
 * 4. Encode the picture as sRGB. Draw `faces` over it with `MAX` blending. A face's colour is the picture's sRGB colour
 *    at (sourceX, sourceY), times `pow(clamp(1.0 - depth, 0.0, 1.0), 0.4)`.
 */
export interface LightTriangles {
  /**
   * A triangle fan for each light that may reach the view and for each viewer's darkvision, and 12 to 96 fans for a
   * soft light. A vertex is x, y, dx, dy, red, green, blue, perGlow, perRange. A custom `polygonOf` must return a
   * polygon that is star-shaped around its light, which the `pixels` algorithm does not.
   */
  readonly lights: TriangleList;
  /** Quads on solid cells and crates. A vertex is x, y, sourceX, sourceY, depth. */
  readonly faces: TriangleList;
  /** The colour of the picture where no light falls. */
  readonly ambient: Float32Array;
  /** The constant term of a light's falloff. */
  readonly leastLight: number;
  readonly hasFog: boolean;
  /** If `hasFog`, the area that the viewers see now. A vertex is x, y. */
  readonly sight: TriangleList;
  /** If `hasFog`, the explored area within the view. A vertex is x, y. */
  readonly explored: TriangleList;
  /** The minimum colour within `sight` and `explored`. */
  readonly remembered: Float32Array;
}

/** Caps shader inputs, so that multiplying one by a squared distance in pixels cannot overflow a 32-bit float. */
const MAX_SHADER_INPUT = 1e20;

/** The tone curve of `tone`, without the sRGB encoding. */
const toneCurve = (light: number): number => 1 - Math.exp(-light);

/** Turns lights and fog into triangles, in arrays that it keeps between frames. */
export class TriangleBuilder {
  /** The caller sets this before each frame. */
  readonly view: Viewport = new ReusedViewport();
  private readonly triangles;
  private readonly faces: FaceQuads;
  private ambient = 0;
  private readonly bounds: Bounds = [NaN, NaN, NaN, NaN];
  private readonly fog = new FogTriangles(this.view, this.bounds);
  private readonly framing = { bounds: this.bounds, scale: NaN, lag: 0 };
  /** The current light: x and y in pixels, then the last five attributes, which all its vertices share. */
  private readonly shading = new Float64Array(7);

  constructor(visibility: Visibility, leastLight: number) {
    this.faces = new FaceQuads(visibility, this.view);
    this.triangles = {
      lights: new FanList(9),
      faces: this.faces.list,
      ambient: new Float32Array(3),
      leastLight,
      hasFog: false,
      sight: this.fog.sight,
      explored: this.fog.explored,
      remembered: Float32Array.from(REMEMBERED_LIGHT, toneCurve),
    };
  }

  /** Returns the part of the map that `view` shows. The object is reused. */
  frame(): Framing {
    const { view, bounds, framing } = this;
    framing.scale = view.scale;
    bounds[0] = mapX(view, 0);
    bounds[1] = mapY(view, 0);
    bounds[2] = mapX(view, view.width);
    bounds[3] = mapY(view, view.height);
    return framing;
  }

  build(
    lights: Illumination['lights'],
    greys: readonly GreyLight[],
    fog: Sight | undefined,
    ambient: number,
  ): LightTriangles {
    const { triangles } = this;
    if (ambient !== this.ambient) triangles.ambient.set(toLinear(ambient).map((share) => toneCurve(untone(share))));
    this.ambient = ambient;
    triangles.lights.clear();
    triangles.hasFog = fog !== undefined;
    this.fog.update(fog);
    this.faces.update(lights, fog);
    for (let index = 0; index < lights.length; index++) this.addLight(lights[index]);
    for (let index = 0; index < greys.length; index++) {
      this.setShading(greys[index], 1);
      this.addFan(greys[index]);
    }
    return triangles;
  }

  private addLight(light: TracedLight): void {
    this.setShading(light, 1 + light.penumbra.length);
    this.addFan(light);
    for (let index = 0; index < light.penumbra.length; index++) this.addFan(light.penumbra[index]);
  }

  private setShading(light: Light, fans: number): void {
    const { shading, view } = this;
    const { perGlow, perRange } = falloffOf(light, view.scale);
    const strength = (ART_GLOSS * Math.min(light.intensity ?? 1, MAX_SHADER_INPUT)) / fans;
    const color = colorOf(light);
    shading[0] = light.x * view.scale + view.offsetX;
    shading[1] = light.y * view.scale + view.offsetY;
    for (let channel = 0; channel < 3; channel++) {
      shading[2 + channel] = strength * LINEAR[(color >> (16 - 8 * channel)) & 255];
    }
    shading[5] = Math.min(perGlow, MAX_SHADER_INPUT);
    shading[6] = Math.min(perRange, MAX_SHADER_INPUT);
  }

  private addFan(fan: Fan | GreyLight): void {
    const { shading } = this;
    const { lights } = this.triangles;
    const start = lights.addPolygon(fan, fan.polygon, this.view);
    const { vertices, stride, vertexCount } = lights;
    for (let at = start; at < vertexCount * stride; at += stride) {
      vertices[at + 2] = vertices[at] - shading[0];
      vertices[at + 3] = vertices[at + 1] - shading[1];
      for (let part = 2; part < 7; part++) vertices[at + 2 + part] = shading[part];
    }
  }
}

/** A class of its own, so that V8 keeps its fields as numbers that are changed in place. */
class ReusedViewport implements Viewport {
  width = NaN;
  height = NaN;
  scale = NaN;
  offsetX = NaN;
  offsetY = NaN;
}

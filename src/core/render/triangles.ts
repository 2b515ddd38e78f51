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

/** A light map for a GPU to draw. Colours are linear red, green and blue. docs/gpu.md has the shaders' formulas. */
export interface LightTriangles {
  /** A fan for each light. A vertex is x, y, dx, dy, red, green, blue, perGlow, perRange. */
  readonly lights: TriangleList;
  /** Quads on solid cells and crates. A vertex is x, y, sourceX, sourceY, depth. */
  readonly faces: TriangleList;
  /** The colour of the picture where no light falls. */
  readonly ambient: Float32Array;
  /** What a light gives wherever it reaches. */
  readonly leastLight: number;
  readonly hasFog: boolean;
  /** Under fog, what the viewers see and what they have seen. A vertex is x, y. */
  readonly sight: TriangleList;
  readonly explored: TriangleList;
  /** The least colour of those two. */
  readonly remembered: Float32Array;
}

/** Times a squared distance in pixels, this still fits a 32-bit float. */
const LARGEST = 1e20;

/** `tone` before its encoding as sRGB. */
const eased = (light: number): number => 1 - Math.exp(-light);

/** Turns lights and fog into triangles, in arrays that it keeps between frames. */
export class TriangleBuilder {
  /** Set it before each frame. */
  readonly view: Viewport = new ReusedViewport();
  private readonly triangles;
  private readonly faces: FaceQuads;
  private ambient = 0;
  private readonly bounds: Bounds = [NaN, NaN, NaN, NaN];
  private readonly fog = new FogTriangles(this.view, this.bounds);
  private readonly framing = { bounds: this.bounds, scale: NaN, lag: 0 };
  /** The light in hand: its x and y in pixels, and then what all of its vertices end with. */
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
      remembered: Float32Array.from(REMEMBERED_LIGHT, eased),
    };
  }

  /** What `view` shows, in an object that is reused. */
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
    if (ambient !== this.ambient) triangles.ambient.set(toLinear(ambient).map((share) => eased(untone(share))));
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
    const strength = (ART_GLOSS * Math.min(light.intensity ?? 1, LARGEST)) / fans;
    const color = colorOf(light);
    shading[0] = light.x * view.scale + view.offsetX;
    shading[1] = light.y * view.scale + view.offsetY;
    for (let channel = 0; channel < 3; channel++) {
      shading[2 + channel] = strength * LINEAR[(color >> (16 - 8 * channel)) & 255];
    }
    shading[5] = Math.min(perGlow, LARGEST);
    shading[6] = Math.min(perRange, LARGEST);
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

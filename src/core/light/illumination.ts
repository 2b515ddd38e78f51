import type { Bounds, Point } from '../geometry/index.js';
import type { View, Visibility } from '../visibility/index.js';
import type { ExploredArea } from './explored-area.js';
import { Explored } from './explored.js';
import { anyoneSees } from './eyes.js';
import type { Light, Viewer } from './light.js';
import { discSamples, mayReach, occludersOf, viewOf } from './reach.js';
import type { SavedExplored } from './saved-explored.js';
import { SeenWalls } from './seen-walls.js';
import type { Sighting } from './sighting.js';

/** A level worked out for one moment, as plain data in map units. Every picture and document is made from it. */
export interface Illumination {
  /** Those that shine, as they are just now: a torch has flickered. */
  lights: TracedLight[];
  /** Under fog: what each viewer sees, and all that has been seen. */
  fog?: { viewers: (Viewer & Sighting)[]; explored: ExploredArea };
}

export interface TracedLight extends Light {
  /** What its centre reaches. A steady light keeps the same array until the map changes. */
  polygon: Float64Array;
  /** Its place among the lights that were given. */
  index: number;
  isInSight: boolean;
}

export interface IlluminatorOptions {
  /** Lets lights that no viewer sees shine into sight, as a lantern does round a corner. That gives them away. */
  unseenLights?: boolean;
  /** What `explored` gave in an earlier game. */
  explored?: SavedExplored | readonly Sighting[];
  /** Finds what a light reaches, in place of the exact polygon. */
  polygonOf?: (light: Light) => Float64Array;
}

/** A light as it is at this moment, kept on its own side of `walls`. */
export type Animator = (light: Light, index: number, walls: Visibility) => Light;

/** Works a level out, and remembers what has been explored. */
export class Illuminator {
  readonly explored: Explored;
  /** Starts with the polygon that `tracePlain` last found. */
  plainPolygon: Float64Array = new Float64Array(0);
  private scratch = new Float64Array(1 << 11);
  private readonly view = new ReusedView();
  private readonly seenWalls: SeenWalls;
  /** The lights whose shadows are cast by only the walls in sight. */
  private readonly fogged = new WeakSet<Light>();
  private readonly penumbras = new WeakMap<Float64Array, { count: number; polygons: Float64Array[] }>();
  private steady = { revision: 0, polygons: new WeakMap<Light, Float64Array>() };

  constructor(
    private readonly map: Visibility,
    private readonly options: IlluminatorOptions,
  ) {
    this.explored = new Explored(map, options.explored);
    this.seenWalls = new SeenWalls(map);
  }

  /** Lights that cannot reach the bounds are left out, as are those that `skips` picks. It yields after each polygon. */
  *illuminate(
    lights: Light[],
    viewers: Viewer[] | undefined,
    animate: Animator,
    bounds?: Bounds,
    skips?: (light: Light) => boolean,
  ): Generator<void, Illumination> {
    const { map, seenWalls } = this;
    const sightings = viewers ? this.explored.lookFrom(viewers, lights) : [];
    const hidesUnseen = Boolean(viewers) && !this.options.unseenLights;
    if (hidesUnseen) seenWalls.update(sightings);
    const traced: TracedLight[] = [];
    for (const [index, given] of lights.entries()) {
      if (given.baked || (bounds && !mayReach(given, bounds)) || skips?.(given)) continue;
      const isSeen = anyoneSees(map, viewers, lights, given);
      const isHidden = hidesUnseen && !isSeen;
      if (isHidden && !given.torch) continue;
      // A still point at a viewer's own eye reaches just what that viewer sees, so it can give nothing away.
      const isFogged = hidesUnseen && !(viewers!.includes(given) && !given.softness && !given.torch);
      const walls = isFogged ? seenWalls.visibility : map;
      const light = animate(isFogged ? seenWalls.snap(given) : given, index, walls);
      // A hidden torch burns on, so that its flame does not depend on when it was found.
      if (isHidden) continue;
      const steady = Boolean(light.steady) && light === given;
      const polygon = steady ? this.steadyPolygon(light) : this.trace(light, walls);
      traced.push(Object.assign(fieldsOf(light), { steady, polygon, index, isInSight: isSeen }));
      if (isFogged) this.fogged.add(traced.at(-1)!);
      yield;
    }
    const seeing = viewers?.map((viewer, index) => ({
      ...fieldsOf(viewer),
      darkvision: viewer.darkvision,
      ...sightings[index],
    }));
    return { lights: traced, fog: seeing && { viewers: seeing, explored: this.explored.area } };
  }

  /** Whether, with no fog, all there is to work out of a light is its exact polygon. */
  isPlain(light: Light): boolean {
    return !light.baked && !light.torch && !light.softness && !this.options.polygonOf;
  }

  /** Leaves a plain light's polygon in `plainPolygon`, with no array made for it, and returns its length. */
  tracePlain(light: Light): number {
    if (light.steady) return (this.plainPolygon = this.steadyPolygon(light)).length;
    this.view.copy(light);
    try {
      return 2 * occludersOf(light, this.map).polygonFrom(this.view, (this.plainPolygon = this.scratch));
    } catch {
      // The scratch is too short. Any other fault is thrown again here.
      this.plainPolygon = this.trace(light, this.map);
      this.scratch = new Float64Array(2 * this.plainPolygon.length);
      return this.plainPolygon.length;
    }
  }

  /** The points from which `penumbraOf` traces its polygons, in the same order. */
  samplesOf(light: TracedLight, count: number): Point[] {
    return discSamples(light, this.wallsOf(light), count);
  }

  /** The polygons from up to `count` points of a soft light's disc. They are too many to keep for all lights at once. */
  *penumbraOf(light: TracedLight, count: number): Generator<Float64Array> {
    const walls = this.wallsOf(light);
    yield light.polygon;
    if (!light.softness) return;
    const kept = light.steady ? this.penumbras.get(light.polygon) : undefined;
    if (kept?.count === count) return yield* kept.polygons;
    const polygons: Float64Array[] = [];
    for (const sample of this.samplesOf(light, count).slice(1)) {
      polygons.push(this.trace({ ...light, ...sample }, walls));
      yield polygons.at(-1)!;
    }
    if (light.steady) this.penumbras.set(light.polygon, { count, polygons });
  }

  private wallsOf(light: TracedLight): Visibility {
    return this.fogged.has(light) ? this.seenWalls.visibility : this.map;
  }

  private steadyPolygon(light: Light): Float64Array {
    const { revision } = this.map;
    if (this.steady.revision !== revision) this.steady = { revision, polygons: new WeakMap() };
    const { polygons } = this.steady;
    if (!polygons.has(light)) polygons.set(light, this.trace(light, this.map));
    return polygons.get(light)!;
  }

  private trace(light: Light, walls: Visibility): Float64Array {
    const occluders = occludersOf(light, walls);
    const custom = occluders === this.map ? this.options.polygonOf?.(light) : undefined;
    return custom ?? occluders.polygon(light.x, light.y, viewOf(light));
  }
}

/** A light's place and limits, without a new object for each. Fields that start undefined are read without boxing. */
class ReusedView implements View, Point {
  x = NaN;
  y = NaN;
  range: number | undefined = undefined;
  direction: number | undefined = undefined;
  fov: number | undefined = undefined;

  copy(light: Light): void {
    this.x = light.x;
    this.y = light.y;
    this.range = light.range;
    this.direction = light.direction;
    this.fov = light.fov;
  }
}

/** Leaves out a game's own fields. */
function fieldsOf({ x, y, range, direction, fov, color, intensity, softness, glow, shadows = true }: Light): Light {
  return { x, y, range, direction, fov, color, intensity, softness, glow, shadows: Boolean(shadows) };
}

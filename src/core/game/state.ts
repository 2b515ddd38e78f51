import { checkCallback, checkOptions } from '../errors.js';
import { checkTiming } from '../fire/index.js';
import { finish } from '../generators.js';
import { checkPoint, type Bounds } from '../geometry/index.js';
import {
  Explored,
  LightTracer,
  SeenWalls,
  ambientColorOf,
  anyoneSees,
  blankLight,
  checkLights,
  copyLight,
  copyOfArea,
  isWithin,
  lightLevelAt,
  mayReach,
  saveExplored,
  type Illumination,
  type Light,
  type LightLevel,
  type SavedExplored,
  type Sighting,
  type Viewer,
} from '../light/index.js';
import { paceOn } from '../paths/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { Flicker } from './torch.js';

export interface GameOptions {
  lights?: Light[];
  /** With these there is fog: only what they see and have seen is shown. A light can be a viewer too. */
  viewers?: Viewer[];
  /** Lets lights that no viewer sees shine into sight, as a lantern does round a corner. That gives them away. */
  unseenLights?: boolean;
  /** What `explored` gave in an earlier game. */
  explored?: SavedExplored | readonly Sighting[];
  /** The light everywhere, from 0 to 1, or as a colour, 0xRRGGBB. */
  ambient?: number;
  /** Finds what a light reaches, in place of the exact polygon. */
  polygonOf?: (light: Light) => Float64Array;
  /** For the torches, as for a `Fire`. */
  seed?: number;
  period?: number;
}

// prettier-ignore
export const GAME_OPTIONS: (keyof GameOptions)[] = [
  'lights', 'viewers', 'unseenLights', 'explored', 'ambient', 'polygonOf', 'seed', 'period',
];

/** @internal What a picture shows of a game. */
export interface Framing {
  /** Lights that cannot reach this box are left out. */
  bounds: Bounds;
  /** Pixels to a unit of the map, for the number of a soft light's samples. */
  scale: number;
  /** From 0 to 1: how far back towards the step before. */
  lag: number;
}

const WHOLE_MAP: Framing = { bounds: [-Infinity, -Infinity, Infinity, Infinity], scale: 0, lag: 0 };
const NO_VIEWERS: readonly Viewer[] = [];

/**
 * All that changes in a game on one map: the lights and their flicker, the viewers, and what they have explored. Every
 * answer follows from those and from the map as it is now.
 */
export class GameState {
  lights: Light[];
  viewers: Viewer[] | undefined;
  ambient: number;
  private steps = 0;
  private readonly flicker: Flicker;
  private readonly memory: Explored;
  private readonly seenWalls: SeenWalls;

  constructor(
    readonly visibility: Visibility,
    private readonly gameOptions: GameOptions = {},
  ) {
    checkVisibility('a game', visibility);
    checkOptions('a game', gameOptions, GAME_OPTIONS);
    const { lights = [], viewers, ambient = 0, explored, polygonOf, seed = 0, period = 2 ** 30 } = gameOptions;
    checkCallback('polygonOf', polygonOf);
    checkTiming({ seed, period });
    this.lights = lights;
    this.viewers = viewers;
    this.ambient = ambient;
    this.flicker = new Flicker(seed, Math.floor(period), paceOn(visibility));
    this.memory = new Explored(visibility, explored);
    this.seenWalls = new SeenWalls(visibility);
    this.checkFields();
  }

  /** All that the viewers have seen, as plain data. */
  get explored(): SavedExplored {
    return saveExplored(this.memory.area, this.visibility);
  }

  /** Lets the torches burn for a thirtieth of a second. */
  step(): void {
    this.steps++;
  }

  /** What each light reaches and each viewer sees, and what is explored. Nothing that happens later changes it. */
  illuminate(): Illumination {
    const { lights, fog } = finish(this.illuminateInParts(WHOLE_MAP));
    return { lights, fog: fog && { viewers: fog.viewers, explored: copyOfArea(fog.explored) } };
  }

  /** The light that falls on a point, whether or not anyone sees it. */
  lightAt(x: number, y: number): LightLevel {
    const { visibility, lights } = this;
    this.checkFields();
    this.flicker.time = this.steps;
    const now = lights.flatMap((given) => {
      if (!mayReach(given, [x - 1, y - 1, x + 1, y + 1])) return [];
      const light = copyLight(given, blankLight());
      if (given.torch) this.flicker.apply(light, visibility);
      return light;
    });
    return lightLevelAt(checkPoint('the place', { x, y }), visibility, now, ambientColorOf(this.ambient));
  }

  /** Whether a viewer sees the point now. With no viewers, all is in sight. */
  isInSight(x: number, y: number): boolean {
    return anyoneSees(this.visibility, this.viewers, this.lights, { x, y });
  }

  /** Whether the point has been seen or, in a solid cell, the middle of one of its faces. */
  isExplored(x: number, y: number): boolean {
    const { area } = this.memory;
    if (!this.visibility.isSolid(x, y)) return isWithin(area, x, y);
    const [middleX, middleY] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    return [-0.5, 0.5].some((off) => isWithin(area, middleX + off, middleY) || isWithin(area, middleX, middleY + off));
  }

  /** Remembers what the viewers see now, and returns that. Illuminating and drawing do so too. */
  explore(): Sighting[] {
    this.checkFields();
    return this.memory.lookFrom(this.viewers ?? [], this.lights);
  }

  /** @internal Yields after each polygon. Its explored area is the game's own, so it is to be drawn at once. */
  protected *illuminateInParts(framing: Framing): Generator<void, Illumination> {
    const tracer = this.newTracer(false);
    const fog = this.prepare(framing, tracer);
    while (tracer.traceNext()) yield;
    return { lights: tracer.lights, fog };
  }

  /** @internal */
  protected newTracer(reusesMemory: boolean): LightTracer {
    return new LightTracer(this.visibility, this.gameOptions.polygonOf, reusesMemory);
  }

  /** @internal Explores, gives the tracer the lights that shine, and returns the fog. */
  protected prepare(framing: Framing, tracer: LightTracer): Illumination['fog'] {
    const { visibility, lights, viewers, seenWalls } = this;
    this.checkFields();
    const sightings = viewers ? this.memory.lookFrom(viewers, lights) : undefined;
    const hidesUnseen = sightings !== undefined && !this.gameOptions.unseenLights;
    if (hidesUnseen) seenWalls.update(sightings);
    this.flicker.time = this.steps - framing.lag;
    tracer.begin();
    for (let index = 0; index < lights.length; index++) {
      const given = lights[index];
      if (given.baked || !mayReach(given, framing.bounds)) continue;
      const isInSight = anyoneSees(visibility, viewers, lights, given);
      if (hidesUnseen && !isInSight) continue;
      // A still point at a viewer's own eye reaches just what that viewer sees, so it can give nothing away.
      const isFogged = hidesUnseen && !(viewers!.includes(given) && !given.softness && !given.torch);
      const walls = isFogged ? seenWalls.visibility : visibility;
      const light = tracer.add(given, walls);
      light.index = index;
      light.isInSight = isInSight;
      if (isFogged) seenWalls.snap(light);
      if (given.torch) this.flicker.apply(light, walls);
    }
    tracer.end(framing.scale);
    return (
      sightings && {
        viewers: viewers!.map((viewer, at) => ({ ...plainViewer(viewer), ...sightings[at] })),
        explored: this.memory.area,
      }
    );
  }

  /** A program may have changed these since the last call. */
  private checkFields(): void {
    checkLights('lights', this.lights);
    checkLights('viewers', this.viewers ?? NO_VIEWERS);
    ambientColorOf(this.ambient);
  }
}

/** Leaves out a game's own fields. */
function plainViewer({ x, y, range, direction, fov, darkvision, color }: Light): Light {
  return { x, y, range, direction, fov, darkvision, color };
}

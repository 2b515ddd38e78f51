import { InputError, checkCallback, checkOptions } from '../errors.js';
import { checkTiming } from '../fire/index.js';
import { finish } from '../generators.js';
import { checkPoint, type Bounds, type Point } from '../geometry/index.js';
import {
  Explored,
  LightTracer,
  SeenWalls,
  ambientColorOf,
  anyoneSees,
  checkLights,
  copyOfArea,
  copyOfSighting,
  isWithin,
  mayReach,
  saveExplored,
  type Illumination,
  type Light,
  type SavedExplored,
  type Sighting,
  type Viewer,
} from '../light/index.js';
import { paceOn } from '../paths/index.js';
import { checkVisibility, type Visibility } from '../visibility/index.js';
import { lightLevelAt, type LightLevel } from './light-level.js';
import {
  carriesLight,
  checkName,
  findMember,
  isName,
  noSuchMember,
  unusedMarker,
  type Member,
  type MemberId,
} from './party.js';
import { Router, type RouteRules } from './routing.js';
import { Flicker } from './torch.js';
import { GroupWalk } from './walk.js';

export interface GameOptions {
  lights?: Light[];
  /** With these there is fog: only what they see and have seen is shown. A light can be a viewer too. */
  viewers?: Member[];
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

export interface WalkOptions extends RouteRules {
  /** Each walker comes back to its start, and goes round again. */
  repeats?: boolean;
}

/** What a picture shows of a game. */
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
 * All that changes in a game on one map: the party and its walks, the doors, the lights and their flicker, and the fog. Every
 * answer follows from those and from the map as it is now.
 */
export class GameState {
  lights: Light[];
  /** The party. With it there is fog. */
  viewers: Member[] | undefined;
  ambient: number;
  /** @internal */
  polygonOf: GameOptions['polygonOf'];
  private steps = 0;
  /** @internal */
  readonly flicker: Flicker;
  private readonly memory: Explored;
  private readonly seenWalls: SeenWalls;

  constructor(
    readonly visibility: Visibility,
    private readonly gameOptions: GameOptions = {},
  ) {
    checkVisibility('a game', visibility);
    checkOptions('a game', gameOptions, GAME_OPTIONS);
    const { lights = [], viewers, ambient = 0, explored, polygonOf, seed = 0, period } = gameOptions;
    checkCallback('polygonOf', polygonOf);
    checkTiming({ seed, period });
    this.lights = lights;
    this.viewers = viewers;
    this.ambient = ambient;
    this.polygonOf = polygonOf;
    this.flicker = new Flicker(seed, period, paceOn(visibility));
    this.memory = new Explored(visibility, explored);
    this.seenWalls = new SeenWalls(visibility);
    this.checkFields();
  }

  /** All that the viewers have seen, as plain data. */
  get explored(): SavedExplored {
    return saveExplored(this.memory.area, this.visibility);
  }

  /** @internal A game that has explored as much, and shares this one's map and lights. */
  fork(): GameState {
    const { lights, viewers, ambient, explored } = this;
    return new GameState(this.visibility, { ...this.gameOptions, lights, viewers, ambient, explored });
  }

  /** Changes the fields that are given of a member of the party, or adds a member if it has no one of that name or number. */
  place(id: MemberId, fields: Partial<Member>): Member {
    const party = (this.viewers ??= []);
    const known = findMember(party, id);
    if (!known && typeof id === 'number' && id !== party.length + 1) throw noSuchMember(party, id);
    const member = {
      ...(known ?? { name: typeof id === 'string' ? id : undefined, marker: unusedMarker(party) }),
      ...fields,
    } as Member;
    checkLights('viewers', [member]);
    if (member.name !== known?.name) checkName(member.name);
    if (!known) party.push(member);
    return this.syncLight(Object.assign(known ?? member, member));
  }

  /** Takes a member out of the party, with its light. */
  remove(id: MemberId): void {
    const party = this.viewers ?? [];
    const member = findMember(party, id);
    if (!member) throw noSuchMember(party, id);
    for (const list of [party, this.lights]) if (list.includes(member)) list.splice(list.indexOf(member), 1);
  }

  /** Opens a door and unlocks it. A secret door is found by that, and is a plain one from then on. */
  openDoor(index: number): void {
    this.visibility.setDoor(index, false, { locked: false, secret: false });
  }

  /**
   * Plans a walk for each walker, from where it stands and through its waypoints. Under fog it keeps to explored floor and
   * open doors where that gets there, and opens no secret door.
   */
  walk(walkers: { walker: Light; waypoints: Point[] }[], options: WalkOptions = {}): GroupWalk {
    checkOptions('walk', options, ['repeats', 'keepsClosed', 'refusesDetours']);
    if (!Array.isArray(walkers) || !walkers.every((one) => Array.isArray(one?.waypoints))) {
      throw new InputError('walk takes a list of { walker, waypoints }');
    }
    const router = new Router(this.visibility, this.viewers && this.memory.area, options);
    const members = walkers.map(({ walker, waypoints }) => {
      const start = { x: checkPoint('a walker', walker).x, y: walker.y };
      const points = [start, ...waypoints.map((point) => checkPoint('a waypoint', point))];
      return { walker, route: router.through(options.repeats ? [...points, start] : points) };
    });
    return new GroupWalk(members, this.visibility, options.repeats);
  }

  /** Lets the torches burn for a thirtieth of a second. */
  step(): void {
    this.steps++;
  }

  /** What each light reaches and each viewer sees, and what is explored. Nothing that happens later changes it. */
  illuminate(): Illumination {
    const { lights, fog } = finish(this.illuminateInParts(WHOLE_MAP));
    return { lights, fog: fog && { viewers: fog.viewers.map(copyOfSighting), explored: copyOfArea(fog.explored) } };
  }

  /** The light that falls on a point, whether or not anyone sees it. */
  lightAt(x: number, y: number): LightLevel {
    this.checkFields();
    this.flicker.time = this.steps;
    return lightLevelAt(this, x, y);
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

  /** Remembers what the viewers see now. Illuminating and drawing do so too. */
  explore(): void {
    this.checkFields();
    this.memory.lookFrom(this.viewers ?? [], this.lights);
  }

  /** @internal Yields after each polygon. Its explored area is the game's own, so it is to be drawn at once. */
  *illuminateInParts(framing: Framing): Generator<void, Illumination> {
    const tracer = new LightTracer(this.visibility);
    const fog = this.prepare(framing, tracer);
    while (tracer.traceNext()) yield;
    return { lights: tracer.lights, fog };
  }

  /** @internal Explores, gives the tracer the lights that shine, and returns the fog. */
  prepare(framing: Framing, tracer: LightTracer): Illumination['fog'] {
    const { visibility, lights, viewers, seenWalls } = this;
    this.checkFields();
    const sightings = viewers ? this.memory.lookFrom(viewers, lights) : undefined;
    const hidesUnseen = sightings !== undefined && !this.gameOptions.unseenLights;
    if (hidesUnseen) seenWalls.update(sightings);
    this.flicker.time = this.steps - framing.lag;
    tracer.begin(this.polygonOf);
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

  /** A member is among the lights for as long as it carries one. */
  private syncLight(member: Member): Member {
    const index = this.lights.indexOf(member);
    if (index < 0 && carriesLight(member)) this.lights.push(member);
    else if (index >= 0 && !carriesLight(member)) this.lights.splice(index, 1);
    return member;
  }

  /** A program may have changed these since the last call. */
  private checkFields(): void {
    checkLights('lights', this.lights);
    checkLights('viewers', this.viewers ?? NO_VIEWERS);
    ambientColorOf(this.ambient);
  }
}

/** Leaves out a game's own fields. */
function plainViewer(viewer: Member): Member {
  const {
    name,
    x,
    y,
    range,
    direction,
    fov,
    darkvision,
    color,
    intensity,
    softness,
    glow,
    marker,
    shadows = true,
  } = viewer;
  const light = { range, direction, fov, color, intensity, softness, glow, marker, shadows: Boolean(shadows) };
  return { name: isName(name) ? name : undefined, x, y, darkvision, ...light };
}

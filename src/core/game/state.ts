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
  areaContains,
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
  /** Turns on fog: only what these viewers see or have seen is shown. One object can be both a light and a viewer. */
  viewers?: Member[];
  /**
   * Draws lights that no viewer sees, with their true shadows, which reveals where they are. By default such a light
   * shows the floor that it lights to a viewer with `darkvision`, but not its colour or position.
   */
  unseenLights?: boolean;
  /** The `explored` property of an earlier game on the same map, to resume from. */
  explored?: SavedExplored | readonly Sighting[];
  /** The light everywhere, from 0 to 1, or as a colour, 0xRRGGBB. It does not extend anyone's sight. */
  ambient?: number;
  /** Computes a light's polygon in place of the default, for example with another `algorithm`. */
  polygonOf?: (light: Light) => Float64Array;
  /** Seeds the torches' flicker. 0 by default. */
  seed?: number;
  /** Makes the flicker loop seamlessly after this many steps. */
  period?: number;
}

// prettier-ignore
export const GAME_OPTIONS: (keyof GameOptions)[] = [
  'lights', 'viewers', 'unseenLights', 'explored', 'ambient', 'polygonOf', 'seed', 'period',
];

export interface WalkOptions extends RouteRules {
  /** Each walker returns to its start, and repeats its route. */
  repeats?: boolean;
}

/** The part of a game that a picture shows. */
export interface Framing {
  /** Lights that cannot reach this box are left out. */
  bounds: Bounds;
  /** Pixels per map unit, which sets the number of samples for a soft light. */
  scale: number;
  /** From 0 to 1: how far to blend back towards the previous step. */
  lag: number;
}

const WHOLE_MAP: Framing = { bounds: [-Infinity, -Infinity, Infinity, Infinity], scale: 0, lag: 0 };
const NO_VIEWERS: readonly Viewer[] = [];

/**
 * The changing state of a game on one map: its viewers, lights, doors and fog. Every query reflects the current map and
 * the current `lights`, `viewers` and `ambient`, so you can change those, and the objects in them, at any time.
 */
export class GameState {
  lights: Light[];
  /** The party. Fog is on while this is defined. */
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

  /**
   * A copy of everything that the viewers have seen, as plain data for JSON.
   *
   * The floor is stored as small squares that were seen whole, so it never includes unseen floor, and falls short by
   * less than two squares. A square's side is at most 1/32 on a map of cells. On other maps it is 1/500 of the viewer's
   * range or, with no range, 1/1000 of the map. It is never under 1/16,000 of the view. Size and cost depend on the
   * area's outline, and not on the length of the game.
   */
  get explored(): SavedExplored {
    return saveExplored(this.memory.area, this.visibility);
  }

  /** @internal Returns a game with a copy of this one's explored area, which shares its map and lights. */
  fork(): GameState {
    const { lights, viewers, ambient, explored } = this;
    return new GameState(this.visibility, { ...this.gameOptions, lights, viewers, ambient, explored });
  }

  /**
   * Updates the given fields of a viewer, or adds a viewer, and returns it. `id` is a name, or a number from 1. The
   * viewer is also kept in `lights`, unless it has `darkvision` and no `range`.
   */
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

  /** Opens and unlocks a door. A secret door becomes an ordinary one. */
  openDoor(index: number): void {
    this.visibility.setDoor(index, false, { locked: false, secret: false });
  }

  /**
   * Plans a walk for each walker, from its position through its waypoints. Under fog it prefers explored floor and open
   * doors, and never opens a secret door.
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

  /** Advances the torches' flicker by 1/30 second. */
  step(): void {
    this.steps++;
  }

  /** Returns a snapshot of what each light reaches, what each viewer sees, and what is explored. */
  illuminate(): Illumination {
    const { lights, fog } = finish(this.illuminateInParts(WHOLE_MAP));
    return { lights, fog: fog && { viewers: fog.viewers.map(copyOfSighting), explored: copyOfArea(fog.explored) } };
  }

  /**
   * Returns the linear light at a point, whether or not a viewer sees it. A `brightness` under about 0.1 is shadow.
   * Darkvision and remembered floor do not count.
   */
  lightAt(x: number, y: number): LightLevel {
    this.checkFields();
    this.flicker.time = this.steps;
    return lightLevelAt(this, x, y);
  }

  /** Whether a viewer sees the point now. Without fog, every point is in sight. */
  isInSight(x: number, y: number): boolean {
    return anyoneSees(this.visibility, this.viewers, this.lights, { x, y });
  }

  /** Whether the point has been seen. A solid cell counts as seen if the middle of one of its faces has been. */
  isExplored(x: number, y: number): boolean {
    const { area } = this.memory;
    if (!this.visibility.isSolid(x, y)) return areaContains(area, x, y);
    const [middleX, middleY] = [Math.floor(x) + 0.5, Math.floor(y) + 0.5];
    return [-0.5, 0.5].some(
      (off) => areaContains(area, middleX + off, middleY) || areaContains(area, middleX, middleY + off),
    );
  }

  /** Remembers what the viewers see now. Illuminating and drawing do so too. */
  explore(): void {
    this.checkFields();
    this.memory.lookFrom(this.viewers ?? [], this.lights);
  }

  /** @internal Yields after each polygon. The result's explored area is not a copy, so use it immediately. */
  *illuminateInParts(framing: Framing): Generator<void, Illumination> {
    const tracer = new LightTracer(this.visibility);
    const fog = this.prepare(framing, tracer);
    while (tracer.traceNext()) yield;
    return { lights: tracer.lights, fog };
  }

  /** @internal Updates the explored area, adds the lights to be drawn to the tracer, and returns the fog. */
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
      // Trace against the visible walls only, so that shadows do not reveal hidden ones. A viewer's own steady point
      // light is exempt, because it reaches exactly what that viewer sees.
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

  /** Adds a member to `lights` or removes it, according to whether it carries a light. */
  private syncLight(member: Member): Member {
    const index = this.lights.indexOf(member);
    if (index < 0 && carriesLight(member)) this.lights.push(member);
    else if (index >= 0 && !carriesLight(member)) this.lights.splice(index, 1);
    return member;
  }

  /** Validates the public fields, which the caller may have changed since the last call. */
  private checkFields(): void {
    checkLights('lights', this.lights);
    checkLights('viewers', this.viewers ?? NO_VIEWERS);
    ambientColorOf(this.ambient);
  }
}

/** Copies a viewer without the caller's custom fields. */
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

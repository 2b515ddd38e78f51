/** Turns the members and values on the command line into changes to the game's party. */
import { carriesLight, findMember, isOnWall, labelOf, noSuchMember, unusedMarker } from '../../core/game/index.js';
import {
  InputError,
  LIGHT_COLORS,
  type GameState,
  type Light,
  type Member,
  type MemberId,
  type Point,
  type WallMap,
} from '../../index.js';
import { MAX_LIGHTS } from '../../scenes/light/level.js';
import { pointOnFloor, type Spot } from './spot.js';

/** One `--at`, `--viewer` or `--path`. Its first spot has any name. */
export interface Mention {
  kind: 'light' | 'viewer' | 'walker';
  spots: Spot[];
}

export interface PartyPlan {
  /** In the order of the command line. */
  mentions: Mention[];
  removals: MemberId[];
  /** None, one value for all lights, or one for each in order. */
  perLight: Record<keyof typeof FLAGS, number[]>;
  allLights: Pick<Light, 'softness' | 'torch'>;
  /** Likewise, for the viewers. */
  darkvision: number[];
  fog?: boolean;
}

export interface Walker {
  walker: Member;
  waypoints: Point[];
}

const FLAGS = { color: '--light-color', range: '--range', direction: '--direction', fov: '--fov' };
const FIELDS = Object.keys(FLAGS) as (keyof typeof FLAGS)[];
const NO_LIGHT = { range: undefined, direction: undefined, fov: undefined };

/** Changes only the members that the line names, or all of them if it names none. Returns those who are to walk. */
export function changeParty(plan: PartyPlan, game: GameState, map: WallMap, start: () => Point | undefined): Walker[] {
  const party = game.viewers!;
  const before = [...party];
  // Games of format version 1 have no markers.
  for (const member of party) member.marker ??= unusedMarker(party);
  const leaving = plan.removals.map((id) => findMember(party, id) ?? fail(noSuchMember(party, id)));
  const unnamed = party.filter((member) => member.name === undefined && !leaving.includes(member));
  const [named, viewers, walkers] = [new Set<Member>(), new Set<Member>(), [] as Walker[]];
  const place = (member: Member, fields: Partial<Member>) => game.place(party.indexOf(member) + 1, fields);

  for (const { kind, spots } of plan.mentions) {
    const points = spots.map((spot) => pointFor(spot, map, game, plan.fog));
    const { id } = spots[0];
    const isOnlyOne = kind === 'walker' && points.length === 1 && before.length === 1 && named.size === 0;
    let member = id === undefined ? (unnamed.shift() ?? (isOnlyOne ? before[0] : undefined)) : findMember(party, id);
    const goesOn =
      kind === 'walker' && (points.length === 1 || (id !== undefined && party.length > (member ? 0 : named.size)));
    if (goesOn && !member) throw id === undefined ? nobodyToWalk(before) : noSuchMember(party, id);
    if (!goesOn) member = member ? place(member, points.shift()!) : game.place(id ?? party.length + 1, points.shift()!);
    if (unnamed.includes(member!)) unnamed.splice(unnamed.indexOf(member!), 1);
    named.add(member!);
    if (kind === 'viewer') viewers.add(place(member!, { ...NO_LIGHT, darkvision: member!.darkvision ?? 0 }));
    if (kind !== 'walker') continue;
    if (walkers.some(({ walker }) => walker === member)) {
      throw new InputError(`${labelOf(party, member!)} has two walks; put all the waypoints after one --path`);
    }
    // A beam turns to face the new way.
    walkers.push({ walker: place(member!, { direction: undefined }), waypoints: points });
  }
  for (const member of new Set(leaving)) {
    if (named.has(member)) {
      throw new InputError(`${labelOf(party, member)} is both removed and placed; drop one of those`);
    }
    game.remove(party.indexOf(member) + 1);
  }
  if (party.length === 0 && leaving.length > 0) {
    throw new InputError('that would leave nobody; add a member with --at, or delete the game');
  }
  const first = party.length === 0 ? start() : undefined;
  if (first) game.place(1, { x: first.x, y: first.y });

  const targets = named.size > 0 ? [...named] : party;
  const lit = lightsAmong(
    targets.filter((member) => !viewers.has(member)),
    plan,
  );
  const unused = FIELDS.find((field) => plan.perLight[field].length > 0);
  if (targets.length > 0 && lit.length === 0 && unused) {
    const advice = unused === 'range' ? 'use --darkvision, or --at' : 'use --at with --range';
    throw new InputError(`${FLAGS[unused]} is for lights, and a --viewer has none; ${advice}`);
  }
  if (lit.length > 0) style(lit, plan);
  targets.forEach((member, index) => {
    const darkvision = valueFor('--darkvision', plan.darkvision, index, targets.length, 'viewer') ?? member.darkvision;
    // With a light of no range, a member sees all that is in line of sight.
    const seesAll = !plan.fog || (member.range === undefined && member.darkvision === undefined);
    place(member, seesAll ? {} : { darkvision: darkvision ?? 0 });
  });
  const walledIn = plan.fog && party.find((member) => isOnWall(member, game.visibility));
  if (walledIn) {
    throw new InputError(
      `the viewer at ${walledIn.x},${walledIn.y} would be in a wall or a closed door; move it aside`,
    );
  }
  return walkers;
}

/** Those who carry a light. A range also gives one to the others, if it can only be meant for them. */
function lightsAmong(members: Member[], { perLight: { range } }: PartyPlan): Member[] {
  const carriers = members.filter(carriesLight);
  const isForAll = range.length > 0 && (carriers.length === 0 || range.length === members.length);
  return isForAll ? members : carriers;
}

function nobodyToWalk(party: Member[]): InputError {
  const { name } = party.find((member) => member.name !== undefined) ?? {};
  const advice = name ? `a name, as in --path ${name}=10,5` : 'two waypoints or more, as in --path 2,2 10,5';
  return new InputError(`--path needs ${advice}`);
}

function fail(error: Error): never {
  throw error;
}

function pointFor(spot: Spot, map: WallMap, { visibility }: GameState, fog?: boolean): Point {
  const point = pointOnFloor(spot, map, visibility);
  if (!fog || !isOnWall(point, visibility)) return point;
  throw new InputError(
    `${spot.flag} ${spot.text} is on a wall or a closed door, and would see both sides; move it aside`,
  );
}

/** Gives lights the plan's values. Under fog, a colour that went by number would tell of lights that are out of sight. */
export function style(lights: Light[], { perLight, allLights, fog }: PartyPlan): Light[] {
  if (lights.length > MAX_LIGHTS) {
    throw new InputError(`there are ${lights.length} lights; place at most ${MAX_LIGHTS} with --at`);
  }
  lights.forEach((light, index) => {
    Object.assign(light, allLights);
    light.color ??= LIGHT_COLORS[fog || light.torch ? 0 : index % LIGHT_COLORS.length];
    for (const field of FIELDS) {
      const value = valueFor(FLAGS[field], perLight[field], index, lights.length, 'light');
      if (value !== undefined) light[field] = value;
    }
  });
  return lights;
}

function valueFor(flag: string, values: number[], index: number, count: number, noun: string): number | undefined {
  if (values.length <= 1 || values.length === count) return values.at(index % values.length);
  const all = `${count} ${noun}${count > 1 ? 's' : ''}`;
  throw new InputError(`${flag} is given ${values.length} times for ${all}; give it once, or once for each`);
}

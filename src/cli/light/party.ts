/** Turns the members and values on the command line into changes to the game's party. */
import { carriesLight, findMember, isOnWall, labelOf, noSuchMember } from '../../core/game/index.js';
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
import type { Mention, Values } from './values.js';

export interface PartyPlan extends Values {
  /** In the order of the command line. */
  mentions: Mention[];
  removals: MemberId[];
  fog?: boolean;
}

export interface Walker {
  walker: Member;
  waypoints: Point[];
}

const FLAGS = { color: '--light-color', range: '--range', direction: '--direction', fov: '--fov' };
const FIELDS = Object.keys(FLAGS) as (keyof typeof FLAGS)[];
const NO_LIGHT = { range: undefined, direction: undefined, fov: undefined };

/** Changes the members that the command names, or all of them if it names none. Returns the members that walk. */
export function changeParty(plan: PartyPlan, game: GameState, map: WallMap, start: () => Point | undefined): Walker[] {
  const party = game.viewers!;
  const leaving = new Set(plan.removals.map((id) => findMember(party, id) ?? fail(noSuchMember(party, id))));
  const saved = party.filter((member) => !leaving.has(member));
  const membersOf = new Map<Mention, Member>();
  const walkers: Walker[] = [];
  for (const mention of plan.mentions) {
    const { kind, spots } = mention;
    const points = spots.map((spot) => pointFor(spot, map, game, plan.fog));
    const known = memberFor(mention, points[0], party, saved, [...membersOf.values()]);
    const continues = known && kind === 'walker' && (points.length === 1 || spots[0].id !== undefined);
    const member = continues
      ? known
      : game.place(known ? numberOf(known, game) : (spots[0].id ?? party.length + 1), points.shift()!);
    if (leaving.has(member)) {
      throw new InputError(`${labelOf(party, member)} is both removed and placed; drop one of those`);
    }
    if (kind === 'viewer') game.place(numberOf(member, game), { ...NO_LIGHT, darkvision: member.darkvision ?? 0 });
    if (kind === 'walker') {
      if (walkers.some(({ walker }) => walker === member)) {
        throw new InputError(`${labelOf(party, member)} has two walks; put all the waypoints after one --path`);
      }
      // Clear the direction, so that a cone of light faces along the new path.
      member.direction = undefined;
      walkers.push({ walker: member, waypoints: points });
    }
    membersOf.set(mention, member);
  }
  for (const member of leaving) game.remove(numberOf(member, game));
  if (party.length === 0 && leaving.size > 0) {
    throw new InputError('that would leave nobody; add a member with --at, or delete the game');
  }
  const first = party.length === 0 ? start() : undefined;
  if (first) game.place(1, { x: first.x, y: first.y });

  if (membersOf.size === 0) applyValues(party, party.filter(carriesLight), plan, game);
  for (const values of new Set(plan.mentions.map((mention) => mention.values))) {
    const mentions = plan.mentions.filter((mention) => mention.values === values);
    const members = [...new Set(mentions.map((mention) => membersOf.get(mention)!))];
    const mayCarry = members.filter(
      (member) => !mentions.some((mention) => mention.kind === 'viewer' && membersOf.get(mention) === member),
    );
    applyValues(members, lightsAmong(mayCarry, values ?? plan), { ...plan, ...values }, game);
  }
  const walledIn = plan.fog && party.find((member) => isOnWall(member, game.visibility));
  if (walledIn) {
    const where = `${labelOf(party, walledIn)} at ${walledIn.x},${walledIn.y}`;
    throw new InputError(`${where} would be in a wall or a closed door; move it aside with --at`);
  }
  return walkers;
}

const numberOf = (member: Member, { viewers }: GameState): number => viewers!.indexOf(member) + 1;

/** The member that a mention refers to, or undefined for a new one. `saved` holds the members from earlier turns. */
function memberFor(
  { kind, spots }: Mention,
  first: Point,
  party: Member[],
  saved: Member[],
  taken: Member[],
): Member | undefined {
  const { id } = spots[0];
  const needsStart = kind === 'walker' && spots.length === 1;
  if (id !== undefined) {
    const isWalkOnly = needsStart || (kind === 'walker' && saved.length > 0);
    return findMember(party, id) ?? (isWalkOnly ? fail(noSuchMember(party, id)) : undefined);
  }
  const free = saved.filter((member) => !taken.includes(member));
  // A path that starts where a member stands belongs to that member.
  const standing = kind === 'walker' && !needsStart && free.find(({ x, y }) => x === first.x && y === first.y);
  const member =
    standing || free.find(({ name }) => name === undefined) || (saved.length === 1 ? free.at(0) : undefined);
  if (member) return member;
  const { flag, text } = spots[0];
  if (saved.length > 0 && saved.every(({ name }) => name !== undefined)) {
    throw new InputError(`${flag} needs a name in this game, as in ${flag} ${saved[0].name}=${text}`);
  }
  return needsStart ? fail(new InputError('--path needs two waypoints or more, as in --path 2,2 10,5')) : undefined;
}

/** The members that light options apply to. A range also gives a light to members without one, if meant for them. */
function lightsAmong(members: Member[], { perLight: { range } }: Values): Member[] {
  const carriers = members.filter(carriesLight);
  const isForAll = range.length > 0 && (carriers.length === 0 || range.length === members.length);
  return isForAll ? members : carriers;
}

function applyValues(members: Member[], lights: Member[], plan: PartyPlan, game: GameState): void {
  const unused = FIELDS.find((field) => plan.perLight[field].length > 0);
  if (members.length > 0 && lights.length === 0 && unused) {
    const advice = unused === 'range' ? 'use --darkvision, or --at' : 'use --at with --range';
    throw new InputError(`${FLAGS[unused]} is for lights, and a --viewer has none; ${advice}`);
  }
  if (lights.length > 0) style(lights, plan);
  members.forEach((member, index) => {
    const darkvision = valueFor('--darkvision', plan.darkvision, index, members.length, 'viewer') ?? member.darkvision;
    // With a light of no range, a member sees all that is in line of sight.
    const seesAll = !plan.fog || (member.range === undefined && member.darkvision === undefined);
    game.place(numberOf(member, game), seesAll ? {} : { darkvision: darkvision ?? 0 });
  });
}

function fail(error: Error): never {
  throw error;
}

function pointFor(spot: Spot, map: WallMap, { visibility }: GameState, fog?: boolean): Point {
  const point = pointOnFloor(spot, map, visibility);
  if (!fog || !isOnWall(point, visibility)) return point;
  throw new InputError(
    `${spot.flag} ${spot.text} is on a wall or a closed door, and would see both sides; move it aside, or --open the door`,
  );
}

/** Applies the plan's values to lights. Under fog the default colour is fixed: cycling would reveal hidden lights. */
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

import {
  InputError,
  LIGHT_COLORS,
  mapLights,
  startingSpot,
  type Light,
  type Point,
  type Visibility,
  type WallMap,
} from '../../index.js';
import { MOST_LIGHTS, carriesLight, isOnWall } from '../../scenes/light/level.js';
import { noFloor, pointOnFloor, type Spot } from './spot.js';

/** One `--at`, `--viewer` or `--path`. */
export interface Member {
  kind: 'light' | 'viewer' | 'walker';
  spots: Spot[];
}

export interface PartyPlan {
  /** In the order of the command line. */
  members: Member[];
  /** None, one value for all lights, or one for each in order. */
  perLight: Record<keyof typeof FLAGS, number[]>;
  allLights: Pick<Light, 'softness' | 'torch'>;
  /** Likewise, for the viewers. */
  darkvision: number[];
  fog?: boolean;
  /** Whether the user moves the first light. */
  hasHand?: boolean;
}

/** Someone that the user or the saved game placed, with the waypoints of any walk. */
export interface Placed {
  light: Light;
  waypoints?: Point[];
}

const FLAGS = { color: '--light-color', range: '--range', direction: '--direction', fov: '--fov' };
const FIELDS = Object.keys(FLAGS) as (keyof typeof FLAGS)[];

/** The members, or else the saved party. If all that are named go on from where they stood, the rest of it stays. */
export function placeParty(plan: PartyPlan, saved: Light[], map: WallMap, visibility: Visibility): Placed[] {
  const { members, fog } = plan;
  const party: Placed[] = members.map((member, index) => place(member, index, saved, map, visibility, fog));
  if (members.every(goesOn)) party.push(...saved.slice(members.length).map((light) => ({ light })));
  if (fog && party.length === 0) {
    const start = map.player ?? (plan.hasHand ? firstSpot(map, visibility) : undefined);
    if (!start) throw new InputError('fog needs someone who looks; add --at, --viewer or --path');
    party.push({ light: { x: start.x, y: start.y } });
  }
  const lights = party.map(({ light }) => light);
  const carried = lights.filter(carriesLight);
  const unused = FIELDS.find((field) => plan.perLight[field].length > 0);
  if (party.length > 0 && carried.length === 0 && unused) {
    const advice = unused === 'range' ? 'use --darkvision, or --at' : 'use --at';
    throw new InputError(`${FLAGS[unused]} is for lights, and a --viewer has none; ${advice}`);
  }
  if (carried.length > 0) style(carried, plan);
  if (!fog) return party;
  lights.forEach((light, index) => {
    const given = valueFor('--darkvision', plan.darkvision, index, lights.length, 'viewer');
    if (light.range !== undefined || !carried.includes(light)) light.darkvision = given ?? light.darkvision ?? 0;
    if (isOnWall(light, visibility)) {
      throw new InputError(`the viewer at ${light.x},${light.y} would be in a wall or a closed door; move it aside`);
    }
  });
  return party;
}

/** Where `light` starts without fog. A lamp on a wall would see both sides, so it is passed over. */
const firstSpot = (map: WallMap, visibility: Visibility): Point =>
  mapLights(map, visibility).find((light) => !isOnWall(light, visibility)) ??
  startingSpot(map, visibility) ??
  noFloor(map);

const goesOn = ({ kind, spots }: Member) => kind === 'walker' && spots.length === 1;

/** Each member takes over from the one in the same place in the saved party, or else from the first of its kind. */
function place(member: Member, index: number, saved: Light[], map: WallMap, visibility: Visibility, fog?: boolean) {
  const { kind, spots } = member;
  const points = spots.map((spot) => pointOnFloor(spot, map, visibility));
  const onWall = fog ? spots.find((_, at) => isOnWall(points[at], visibility)) : undefined;
  if (onWall) {
    throw new InputError(
      `${onWall.flag} ${onWall.text} is on a wall or a closed door, and would see both sides; move it aside`,
    );
  }
  if (goesOn(member)) {
    if (!saved[index]) throw new InputError('--path needs two waypoints or more, as in --path 2,2 10,5');
    points.unshift({ x: saved[index].x, y: saved[index].y });
  }
  const isAlike = (light: Light) => goesOn(member) || carriesLight(light) === (kind !== 'viewer');
  const earlier = [...saved.slice(index, index + 1), ...saved].find(isAlike);
  const light: Light = { ...(kind === 'viewer' && { darkvision: 0 }), ...earlier, ...points[0] };
  // A beam turns to face the new way.
  if (kind === 'walker') delete light.direction;
  return { light, waypoints: kind === 'walker' ? points : undefined };
}

/** Gives lights the plan's values. Under fog, a colour that went by number would tell of lights that are out of sight. */
export function style(lights: Light[], { perLight, allLights, fog }: PartyPlan): Light[] {
  checkedCount(lights).forEach((light, index) => {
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

function checkedCount(lights: Light[]): Light[] {
  if (lights.length <= MOST_LIGHTS) return lights;
  throw new InputError(`there are ${lights.length} lights; place at most ${MOST_LIGHTS} with --at`);
}

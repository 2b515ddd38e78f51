import { InputError, shown } from '../errors.js';
import type { Point } from '../geometry/index.js';
import type { Light } from '../light/index.js';
import { clamp } from '../math.js';
import type { Visibility } from '../visibility/index.js';

/** A viewer, with the light that it carries. One with `darkvision` and no `range` carries none. */
export interface Member extends Light {
  name?: string;
}

/** A name in any letter case, or a number from 1. */
export type MemberId = string | number;

/** Marker colours for members. They differ from each other, and from the white and warm colours of lamps. */
const MARKERS = [0x40c8ff, 0x50e070, 0xff5cc8, 0xffe838, 0xa884ff, 0xff5040, 0x30e8c8, 0xd0d0d0];

export const carriesLight = ({ range, darkvision }: Light): boolean => range !== undefined || darkvision === undefined;

/** Whether the member carries a light that is not put out. */
export const isShining = (member: Light): boolean => carriesLight(member) && member.range !== 0;

export function findMember(party: Member[], id: MemberId): Member | undefined {
  if (typeof id === 'number') return party[id - 1];
  return party.find(({ name }) => name?.toLowerCase() === String(id).toLowerCase());
}

export const labelOf = (party: Member[], member: Member): string =>
  member.name ?? `member ${party.indexOf(member) + 1}`;

export function noSuchMember(party: Member[], id: MemberId): InputError {
  const labels = party.map(({ name }, index) => name ?? index + 1).join(', ');
  const known = party.length > 0 ? `name one of ${labels}` : 'it is empty';
  return new InputError(`the party has no member ${shown(id)}; ${known}`);
}

/** A name must be safe to print and easy to type. It cannot be all digits, since numbers select members too. */
export const isName = (name: unknown): boolean =>
  typeof name === 'string' && /^(?!\d+$)[\p{L}\p{N}][\p{L}\p{M}\p{N} _.'’-]{0,39}$/u.test(name);

export function checkName(name: unknown): void {
  if (name === undefined || isName(name)) return;
  throw new InputError(
    `${shown(name)} cannot be a name; use up to 40 letters, digits and spaces, and not digits alone`,
  );
}

/** The marker that the fewest members have. */
export function unusedMarker(party: Member[]): number {
  const uses = MARKERS.map((color) => party.filter(({ marker }) => marker === color).length);
  return MARKERS[uses.indexOf(Math.min(...uses))];
}

/** Whether a point is on a wall, from where a viewer would see both sides. Tests sight across a tiny box around it. */
export function isOnWall({ x, y }: Point, visibility: Visibility): boolean {
  const { width, height } = visibility;
  const half = 1e-9 * (width + height);
  const corner = (dx: number, dy: number) => [clamp(x + dx * half, 0, width), clamp(y + dy * half, 0, height)] as const;
  return [-1, 1].some((dx) => [-1, 1].some((dy) => !visibility.canSee(...corner(dx, dy), ...corner(-dx, -dy))));
}

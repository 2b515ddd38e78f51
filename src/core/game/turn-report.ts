import type { Door } from '../maps/index.js';
import type { Route } from '../paths/index.js';
import { placeOfDoor } from './doors.js';
import { isShining, labelOf, type Member } from './party.js';
import type { GameState } from './state.js';

/** Takes a snapshot of a game, and later describes what has changed during the turn. */
export class TurnReport {
  private readonly members: Map<Member, { label: string; before: Member }>;
  private readonly doors: readonly Door[];

  constructor(private readonly game: GameState) {
    const party = game.viewers ?? [];
    this.members = new Map(party.map((member) => [member, { label: labelOf(party, member), before: { ...member } }]));
    this.doors = [...game.visibility.doors];
  }

  /** Describes the changes in one line. `routes` has the route of each member who walked. */
  describe(routes = new Map<Member, Route>()): string {
    const party = this.game.viewers ?? [];
    const events = party.flatMap((member) => {
      const { label = labelOf(party, member), before } = this.members.get(member) ?? {};
      const route = routes.get(member);
      const start = route?.points[0] ?? member;
      const jump = before ? Math.hypot(start.x - before.x, start.y - before.y) : 0;
      const actions = [
        !before && 'joined',
        jump > 0 && `moved ${rounded(jump)}`,
        route && `walked ${rounded(route.length)}`,
        ...(before ? changesOf(before, member) : []),
      ].filter(Boolean);
      return actions.length > 0 ? `${label} ${actions.join(' and ')}` : [];
    });
    for (const [member, { label }] of this.members) if (!party.includes(member)) events.push(`${label} left`);
    if (events.length === 0) events.push('nobody moved');
    this.game.visibility.doors.forEach((door, index) => {
      if (door.closed === this.doors[index].closed) return;
      events.push(`the door at ${placeOfDoor(door)} ${door.closed ? 'closed' : 'opened'}`);
    });
    return events.join('; ');
  }
}

const rounded = (length: number): number => Number(length.toFixed(1));

function changesOf(before: Member, now: Member): (string | false)[] {
  const light = `has a ${now.torch ? 'torch' : 'light'}${now.range === undefined ? '' : ` of range ${now.range}`}`;
  const hasLightChanged = !isShining(before) || before.range !== now.range || !before.torch !== !now.torch;
  return [
    isShining(now) ? hasLightChanged && light : isShining(before) && 'put out a light',
    (before.darkvision ?? 0) !== (now.darkvision ?? 0) && `has darkvision ${now.darkvision}`,
  ];
}

import type { Door } from '../maps/index.js';
import { placeOfDoor } from './doors.js';
import { isShining, labelOf, type Member } from './party.js';
import type { GameState } from './state.js';

/** Compares a game with how it stood when this was made, to say what a turn did. */
export class TurnReport {
  private readonly members: Map<Member, { label: string; before: Member }>;
  private readonly doors: readonly Door[];

  constructor(private readonly game: GameState) {
    const party = game.viewers ?? [];
    this.members = new Map(party.map((member) => [member, { label: labelOf(party, member), before: { ...member } }]));
    this.doors = [...game.visibility.doors];
  }

  /** One line. `walked` has the length of each walker's route. */
  describe(walked = new Map<Member, number>()): string {
    const party = this.game.viewers ?? [];
    const events = party.flatMap((member) => {
      const { label = labelOf(party, member), before } = this.members.get(member) ?? {};
      const distance = walked.get(member) ?? (before ? Math.hypot(member.x - before.x, member.y - before.y) : 0);
      const deeds = [
        !before && 'joined',
        distance > 0 && `${walked.has(member) ? 'walked' : 'moved'} ${Number(distance.toFixed(1))}`,
        before && isShining(before) !== isShining(member) && (isShining(member) ? 'lit a light' : 'put out a light'),
      ].filter(Boolean);
      return deeds.length > 0 ? `${label} ${deeds.join(' and ')}` : [];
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

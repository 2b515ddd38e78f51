import { quoted } from '../../core/errors.js';
import { TurnReport } from '../../core/game/index.js';
import {
  GameState,
  InputError,
  Visibility,
  loadGame,
  saveGame,
  undoTurn,
  type Light,
  type SavedGame,
  type WallMap,
} from '../../index.js';
import type { MapOptions } from '../map-options.js';
import { blamingFile } from '../messages.js';
import type { DoorChange } from './doors.js';
import type { PartyPlan, Walker } from './party.js';
import { StateFile } from './state.js';

export interface TurnPlan extends PartyPlan {
  source: MapOptions;
  doors: DoorChange[];
  state?: { file: string; output: string | undefined };
  undoes?: boolean;
  /** The game master's view. */
  isOverview: boolean;
  /** Whether the user moves the first light. */
  hasHand?: boolean;
}

/** One command's turn of a game, from its file and back. Without `--state` the game is new, and is not kept. */
export class Turn {
  readonly game: GameState;
  /** The lights that earlier turns left on the map. */
  readonly dropped: Light[];
  private readonly report: TurnReport;
  private readonly notes: string[] = [];

  static async begin(plan: TurnPlan, map: WallMap, inputs: string[]): Promise<Turn> {
    const file = plan.state && new StateFile(plan.state.file, inputs.concat(plan.state.output ?? []));
    if (!plan.isOverview) file?.lock();
    const saved = await file?.read();
    if (file && saved === undefined && needsEarlierTurn(plan, map)) {
      throw new InputError(`there is no game ${quoted(file.name)}; check the name, or start one with --at or --viewer`);
    }
    return new Turn(plan, map, file, plan.undoes ? blamingFile(file!.name, () => undoTurn(saved!)) : saved);
  }

  private constructor(
    private readonly plan: TurnPlan,
    private readonly map: WallMap,
    private readonly file: StateFile | undefined,
    private readonly before: SavedGame | undefined,
  ) {
    const fresh = blamingFile(plan.source.map, () => new Visibility(map));
    const loaded = before === undefined ? undefined : blamingFile(file!.name, () => loadGame(map, before));
    const { visibility = fresh, party = [], lights = [], explored } = loaded ?? {};
    this.game = new GameState(visibility, { viewers: party, explored });
    party.forEach((_, index) => this.game.place(index + 1, {}));
    this.dropped = lights;
    this.report = new TurnReport(this.game);
    if (!loaded) this.notes.push('a new game');
    if (loaded?.hasMapChanged) {
      this.notes.push('the map has changed, and the game goes on with its doors matched by place');
    }
  }

  /** Saves the game, with all its lights but the party's and `scenery`, and says what happened. */
  async end(scenery: Light[], walkers: Walker[], lengths: number[]): Promise<void> {
    const { game, file, plan, before, notes } = this;
    game.explore();
    const { visibility, viewers: party, explored } = game;
    if (file && party) {
      const lights = game.lights.filter((light) => !party.includes(light) && !scenery.includes(light));
      // The command sets `glow` to suit each picture.
      const [plainParty, plainLights] = [party, lights].map((list) =>
        list.map((light) => ({ ...light, glow: undefined })),
      );
      const state = { visibility, explored, party: plainParty, lights: plainLights };
      await file.write(plan.undoes ? before! : saveGame(this.map, state, before));
      const walked = new Map(walkers.map(({ walker }, index) => [walker, lengths[index]]));
      notes.push(
        plan.undoes ? `took back a turn, and ${before!.earlier!.length} more can be` : this.report.describe(walked),
      );
    }
    const isBlind = party && game.explore().every(({ polygon, lit }) => polygon.length === 0 && !lit);
    const lines = file && party ? notes : [];
    if (isBlind) lines.push('nobody sees anything, since no light is in sight: add --darkvision, or a light with --at');
    if (lines.length > 0) process.stderr.write(`${lines.join('; ')}\n`);
  }
}

/** Whether the line makes sense only for a party that is there already. */
function needsEarlierTurn({ mentions, removals, doors, undoes, isOverview, hasHand }: TurnPlan, map: WallMap): boolean {
  const placesSomeone = mentions.some(({ kind, spots }) => kind !== 'walker' || spots.length > 1);
  const hasStart = mentions.length === 0 && doors.length === 0 && (map.player !== undefined || hasHand === true);
  return undoes === true || isOverview || removals.length > 0 || !(placesSomeone || hasStart);
}

import { quoted } from '../../core/errors.js';
import { TurnReport, unusedMarker } from '../../core/game/index.js';
import {
  GameState,
  InputError,
  Visibility,
  loadGame,
  saveGame,
  undoTurn,
  type Light,
  type Route,
  type SavedGame,
  type WallMap,
} from '../../index.js';
import type { MapOptions } from '../map-options.js';
import { withFileName } from '../messages.js';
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
  isInteractive?: boolean;
}

/** One turn of a game: loads it, and saves it at the end. Without `--state` the game is new, and is not saved. */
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
    if (file && saved === undefined && needsEarlierTurn(plan)) {
      throw new InputError(`there is no game ${quoted(file.name)}; check the name, or start one with --at or --viewer`);
    }
    return new Turn(plan, map, file, plan.undoes ? withFileName(file!.name, () => undoTurn(saved!)) : saved);
  }

  private constructor(
    private readonly plan: TurnPlan,
    private readonly map: WallMap,
    private readonly file: StateFile | undefined,
    private readonly before: SavedGame | undefined,
  ) {
    const fresh = withFileName(plan.source.map, () => new Visibility(map));
    const loaded = before === undefined ? undefined : withFileName(file!.name, () => loadGame(map, before));
    const { visibility = fresh, party = [], lights = [], explored } = loaded ?? {};
    this.game = new GameState(visibility, { viewers: party, explored });
    // Games of format version 1 have no markers.
    party.forEach(({ marker = unusedMarker(party) }, index) => this.game.place(index + 1, { marker }));
    this.dropped = lights;
    this.report = new TurnReport(this.game);
    if (!loaded) this.notes.push('a new game');
    if (loaded?.hasMapChanged) {
      this.notes.push(
        'the map has changed, or --map and --walls differ from the last turn; the game goes on with its doors matched by place',
      );
    }
  }

  /** Saves the game and reports the turn. The party's lights and `scenery` are left out of the saved `lights`. */
  async end(scenery: Light[], walkers: Walker[], routes: Route[]): Promise<void> {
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
      const walked = new Map(walkers.map(({ walker }, index) => [walker, routes[index]]));
      notes.push(
        plan.undoes
          ? `took back a turn (${before!.earlier!.length} more can be taken back)`
          : this.report.describe(walked),
      );
    }
    const isBlind =
      game.viewers && game.illuminate().fog!.viewers.every(({ polygon, lit }) => polygon.length === 0 && !lit);
    const lines = file && party ? notes : [];
    if (isBlind) lines.push('nobody sees anything, since no light is in sight: add --darkvision, or a light with --at');
    if (lines.length > 0) process.stderr.write(`${lines.join('; ')}\n`);
  }
}

/** Whether the command makes sense only for an existing party. */
function needsEarlierTurn({ mentions, removals, isInteractive }: TurnPlan): boolean {
  const placesSomeone = mentions.some(({ kind, spots }) => kind !== 'walker' || spots.length > 1);
  return removals.length > 0 || !(placesSomeone || (isInteractive && mentions.length === 0));
}

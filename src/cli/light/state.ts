import fs from 'node:fs';
import path from 'node:path';
import { quoted } from '../../core/errors.js';
import { checkJsonSize } from '../../core/maps/index.js';
import { decodeText } from '../../core/text.js';
import { InputError, loadGame, saveGame, type Game, type SavedGame, type WallMap } from '../../index.js';
import { isStandardOutput } from '../../runtime/destination.js';
import { explainingFailure, readInput } from '../../runtime/files.js';
import { EXACTLY, StagedFiles } from '../../runtime/staged-files.js';
import { blamingFile } from '../messages.js';

/** The file of `--state`. All that can be wrong with its name is refused before the turn is played. */
export class StateFile {
  private readonly destination: StagedFiles;

  /** `others` are the files that the command reads, and its output. */
  constructor(
    private readonly name: string,
    others: string[],
  ) {
    this.destination = explainingFailure(`cannot write ${quoted(name)}`, 'give --state another place', () => {
      if (isStandardOutput(name) || /(^|\/)$/.test(name) || fs.statSync(name, EXACTLY)?.isFile() === false) {
        throw new InputError('--state is read and then replaced, so give it a plain file, as in --state game.json');
      }
      const streams = [0, 1].map((fd) => idOf(fs.fstatSync(fd, EXACTLY)));
      if ([...streams, ...others.map(identityOf)].includes(identityOf(name))) {
        throw new InputError(`${quoted(name)} is an input or the output too; give --state a file of its own`);
      }
      return new StagedFiles(name, []);
    });
  }

  /** Undefined before the first turn. */
  async read(map: WallMap): Promise<Required<Game> | undefined> {
    if (!fs.existsSync(this.name)) return undefined;
    const text = decodeText(await readInput(this.name));
    return blamingFile(this.name, () => loadGame(map, parsed(text)));
  }

  async write(map: WallMap, game: Game): Promise<void> {
    try {
      this.destination.write(Buffer.from(`${JSON.stringify(saveGame(map, game))}\n`));
      await this.destination.finish(() => Promise.resolve(false));
    } finally {
      this.destination.abandon();
    }
  }
}

function parsed(text: string): SavedGame {
  try {
    checkJsonSize(text);
    return JSON.parse(text) as SavedGame;
  } catch {
    throw new InputError('this is not a saved game, or it is damaged; go back to a copy, or name a new file');
  }
}

const idOf = ({ dev, ino }: fs.BigIntStats) => `${dev}:${ino}`;

/** The same for all names of a file, even one that is yet to be made. */
function identityOf(name: string): string {
  const stats = fs.statSync(name, EXACTLY);
  if (stats) return idOf(stats);
  const folder = path.dirname(name);
  if (fs.lstatSync(name, EXACTLY)) return identityOf(path.resolve(folder, fs.readlinkSync(name)));
  return `${identityOf(folder)}/${path.basename(name)}`;
}

import fs from 'node:fs';
import path from 'node:path';
import { quoted } from '../../core/errors.js';
import { checkJsonSize } from '../../core/maps/index.js';
import { decodeText } from '../../core/text.js';
import { InputError, type SavedGame } from '../../index.js';
import { isStandardOutput } from '../../runtime/destination.js';
import { explainingFailure, readInput } from '../../runtime/files.js';
import { takeLock } from '../../runtime/lock.js';
import { BIGINT_STAT, StagedFiles } from '../../runtime/staged-files.js';
import { withFileName } from '../messages.js';

/** The `--state` file. Its path is validated before the turn is played. */
export class StateFile {
  private readonly destination: StagedFiles;
  /** The file's contents when it was read. */
  private text: string | undefined;

  /** `others` are the files that the command reads, and its output. */
  constructor(
    readonly name: string,
    others: string[],
  ) {
    this.destination = explainingFailure(`cannot write ${quoted(name)}`, 'give --state another place', () => {
      if (isStandardOutput(name) || /(^|\/)$/.test(name) || fs.statSync(name, BIGINT_STAT)?.isFile() === false) {
        throw new InputError('--state is read and then replaced, so give it a plain file, as in --state game.json');
      }
      const streams = [0, 1].map((fd) => idOf(fs.fstatSync(fd, BIGINT_STAT)));
      if ([...streams, ...others.map(identityOf)].includes(identityOf(name))) {
        throw new InputError(`${quoted(name)} is an input or the output too; give --state a file of its own`);
      }
      return new StagedFiles(name, [], undefined, true);
    });
  }

  /** Keeps other commands from playing a turn until this one ends. */
  lock(): void {
    const real = fs.existsSync(this.name) ? fs.realpathSync(this.name) : this.name;
    if (!takeLock(`${real}.lock`)) throw this.busy();
  }

  /** Undefined before the first turn. */
  async read(): Promise<SavedGame | undefined> {
    const text = (this.text = await this.readText());
    return text === undefined ? undefined : withFileName(this.name, () => parsed(text));
  }

  async write(game: SavedGame): Promise<void> {
    // The lock does not stop an editor or another machine, so check that the file is unchanged.
    if ((await this.readText()) !== this.text) throw this.busy();
    try {
      this.destination.write(Buffer.from(`${JSON.stringify(game)}\n`));
      await this.destination.finish(() => Promise.resolve(false));
    } finally {
      this.destination.abandon();
    }
  }

  private async readText(): Promise<string | undefined> {
    return fs.existsSync(this.name) ? decodeText(await readInput(this.name)) : undefined;
  }

  private busy(): InputError {
    return new InputError(
      `another command is playing a turn of ${quoted(this.name)}; give this one again when that ends`,
    );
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

/** An id that is the same for every path to a file, even a file that does not exist yet. */
function identityOf(name: string): string {
  const stats = fs.statSync(name, BIGINT_STAT);
  if (stats) return idOf(stats);
  const folder = path.dirname(name);
  if (fs.lstatSync(name, BIGINT_STAT)) return identityOf(path.resolve(folder, fs.readlinkSync(name)));
  return `${identityOf(folder)}/${path.basename(name)}`;
}

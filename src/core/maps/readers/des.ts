import { InputError } from '../../errors.js';
import type { Reader } from '../file.js';
import { gridMap } from '../grid.js';
import { OptionError } from '../options.js';

/** In both games a space is rock. In NetHack `#` is a corridor, and `S` and `H` are secret passages. */
const WALLS = { netHack: '-| TSHC', crawl: 'xXcvbt ' };

/** The levels of NetHack and the vaults of Crawl, between `MAP` and `ENDMAP`. */
export const readDes: Reader = (file) => {
  if (!/^ENDMAP\s*$/m.test(file.text)) return undefined;
  const levels: { name?: string; rows: string[] }[] = [];
  let name: string | undefined;
  let rows: string[] | undefined;
  for (const line of file.lines) {
    if (/^ENDMAP\s*$/.test(line)) {
      if (rows?.some((row) => row !== '')) levels.push({ name, rows });
      rows = name = undefined;
    } else if (rows) rows.push(line.trimEnd());
    else if (/^MAP\s*$/.test(line)) rows = [];
    else name = /^(?:NAME|MAZE|LEVEL) *: *"?([^"\s]+)/.exec(line)?.[1] ?? name;
  }
  if (levels.length === 0) throw new InputError('there are no rows between MAP and ENDMAP; draw some');
  const level = file.chooseLevel(levels);
  const isCrawl = /^NAME *:/m.test(file.text);
  const walls = file.option('walls') ?? (isCrawl ? WALLS.crawl : WALLS.netHack);
  const hasWalls = [...walls.trim()].some((glyph) => level.rows.some((row) => row.includes(glyph)));
  if (!hasWalls && /[#xX]{3}/.test(level.rows[0])) {
    throw new OptionError(
      (names) => `this map is drawn in neither NetHack's characters nor Crawl's; name its walls with ${names.walls}`,
    );
  }
  file.passedOver.push('all that is not between MAP and ENDMAP');
  return gridMap(level.rows, walls, 'des');
};

import { InputError } from '../../errors.js';
import type { Reader } from '../file.js';
import { gridMap } from '../grid.js';

const TEXTURE = /^\s*(NO|SO|WE|EA)\s+\S/;
/** A setting starts with its name or holds a path, and a row starts with a wall. */
const SETTING = /^\s*[A-Za-z#]|[/.,]/;

/** The cub3D raycaster's scenes: textures and colours, and then rows in which 1 is a wall. */
export const readCub: Reader = (file) => {
  if (file.lines.slice(0, 200).filter((line) => TEXTURE.test(line)).length < 2) return undefined;
  const rows = file.lines.filter((line) => /\S/.test(line) && !SETTING.test(line)).map((row) => row.trimEnd());
  if (rows.length === 0) throw new InputError('this .cub file has no rows; draw them in 1 and 0 below its settings');
  if (rows.some((row) => row.includes('\t'))) {
    throw new InputError('this .cub file has tabs in its rows; replace them with spaces');
  }
  file.passedOver.push('textures and colours');
  return gridMap(rows, file.option('walls') ?? '1', 'cub', /[NSEW]/);
};

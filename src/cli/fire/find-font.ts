import { spawnSync } from 'node:child_process';
import { existsSync, readdirSync } from 'node:fs';
import { quoted } from '../../core/errors.js';
import { InputError } from '../../index.js';

/**
 * One font in a file. As in FreeType, the low 16 bits of `index` select a font in a collection, and the high bits
 * select a named instance of a variable font.
 */
export interface FontFace {
  file: string;
  index: number;
}

const FILE_NAME = /^-$|[/\\]|\.(ttf|otf|ttc|otc|woff2?|dfont)$/i;
const GENERIC_FAMILY = /^(serif|sans|sans-serif|monospace)$/i;
const FIELDS = ['file', 'index', 'fontformat', 'family', 'fullname', 'postscriptname', 'weight', 'width', 'slant'];
/** On fontconfig's scales. */
const REGULAR = { weight: 80, width: 100 };

/** Finds a font by its file name, or else an installed font by its family, full name or PostScript name. */
export function findFont(name: string): FontFace {
  if (FILE_NAME.test(name) || existsSync(name)) return { file: name, index: 0 };
  // fc-match returns a fallback font for any name, so it is used only for generic families such as `serif`.
  const isGeneric = GENERIC_FAMILY.test(name);
  const fonts = isGeneric ? askFontconfig('fc-match', name) : askFontconfig('fc-list');
  if (!fonts) {
    throw new InputError(`${quoted(name)} is no file, and a font's name needs fontconfig; give the font's file`);
  }
  const best = fonts
    .filter(({ names }) => isGeneric || names.includes(normalizeName(name)))
    .sort((a, b) => a.distanceFromRegular - b.distanceFromRegular)
    .at(0);
  if (best) return best;
  throw new InputError(`${quoted(name)} is neither a file nor an installed font; "fc-list : family" lists those`);
}

/**
 * For completion: the font families that start with `typed`, or none if it matches a font file. Spaces are removed,
 * since `findFont` ignores them and each shell would quote them differently.
 */
export function installedFamilies(typed: string): string[] {
  if (FILE_NAME.test(typed)) return [];
  const families = (askFontconfig('fc-list') ?? []).map(({ family }) => family.replaceAll(' ', ''));
  const matching = families.filter(
    (family) => /^[\p{L}\d_-]+$/u.test(family) && family.toLowerCase().startsWith(typed.toLowerCase()),
  );
  const isFile = () => readdirSync('.').some((file) => file.startsWith(typed) && FILE_NAME.test(file));
  return isFile() ? [] : [...new Set(matching.map((family) => typed + family.slice(typed.length)))].sort();
}

/** The TrueType and OpenType fonts that `fc-list` or `fc-match` prints. Undefined without fontconfig. */
function askFontconfig(program: string, ...args: string[]) {
  const format = `--format=${FIELDS.map((field) => `%{${field}}`).join('\t')}\n`;
  const { stdout, status } = spawnSync(program, [format, ...args], { encoding: 'utf8', maxBuffer: Infinity });
  if (status !== 0) return undefined;
  return stdout
    .split('\n')
    .map(installedFont)
    .filter(({ isOpenType }) => isOpenType);
}

function installedFont(line: string) {
  const [file, index, format, families, fullNames, postScriptName, weight, width, slant] = line.split('\t');
  // A variable font is listed once with ranges, and again for each of its styles.
  const distance = (value: string, regular: number) =>
    value?.startsWith('[') ? 1 : Math.abs(Number(value) - regular) || 0;
  return {
    file,
    index: Number(index),
    family: families?.split(',')[0],
    isOpenType: format === 'TrueType' || format === 'CFF',
    names: [families, fullNames, postScriptName].join().split(',').map(normalizeName).filter(Boolean),
    distanceFromRegular: distance(weight, REGULAR.weight) + distance(width, REGULAR.width) + distance(slant, 0),
  };
}

const normalizeName = (name: string): string => name.toLowerCase().replace(/[\s-]/g, '');

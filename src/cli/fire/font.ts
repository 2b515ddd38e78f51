import { quoted } from '../../core/errors.js';
import { InputError, type Font } from '../../index.js';
import { readInput } from '../../runtime/files.js';
import type { FontFace } from './find-font.js';

type Glyph = ReturnType<Font['layout']>['glyphs'][number];

/** The parts of fontkit's font objects that are used here. */
interface OpenedFont extends Font {
  fonts?: OpenedFont[];
  directory: { tables: Record<string, unknown> };
  COLR?: {
    baseGlyphRecord?: { gid: number; firstLayerIndex: number; numLayers: number }[] | null;
    layerRecords: { gid: number }[];
  };
  namedVariations: Record<string, unknown>;
  getVariation(name: string): OpenedFont;
  getGlyph(id: number): Glyph;
}

const OUTLINE_TABLES = ['glyf', 'CFF ', 'CFF2'];
const COLOR_TABLES = ['CBDT', 'sbix', 'COLR', 'SVG '];

/** Reads a TrueType or OpenType font. Only the outlines of a colour font are used. */
export async function readFont({ file, index }: FontFace): Promise<Font> {
  const [bytes, fontkit] = await Promise.all([readInput(file), import('fontkit')]);
  // The tables are read as they are needed, so damage may only show later.
  const guarded = <T>(action: () => T): T => {
    try {
      return action();
    } catch (error) {
      if (error instanceof InputError) throw error;
      throw new InputError(`${quoted(file)} is no TrueType or OpenType font, or is damaged; give another`);
    }
  };
  const font = guarded(() => outlinesOf(faceIn(fontkit.create(bytes) as unknown as OpenedFont, index), file));
  return { unitsPerEm: font.unitsPerEm, layout: (...request) => guarded(() => font.layout(...request)) };
}

function faceIn(opened: OpenedFont, index: number): OpenedFont {
  const [font, style] = [opened.fonts?.[index & 0xffff] ?? opened, index >> 16];
  return style === 0 ? font : font.getVariation(Object.keys(font.namedVariations)[style - 1]);
}

function outlinesOf(font: OpenedFont, file: string): Font {
  const { tables } = font.directory;
  const isColor = COLOR_TABLES.some((tag) => tables[tag]);
  const noOutlines = () =>
    new InputError(
      `${quoted(file)} is a ${isColor ? 'colour' : 'bitmap'} font, with pictures in place of outlines; give another, or burn a PNG with --mask`,
    );
  if (!OUTLINE_TABLES.some((tag) => tables[tag]) && (isColor || tables.EBDT)) throw noOutlines();
  const { COLR: layers } = font;
  // With these tables, fontkit gives colour glyphs, which hide their outlines.
  for (const tag of COLOR_TABLES) delete tables[tag];

  const pathOf = ({ id, path }: Glyph): Glyph['path'] => {
    const layered = layers?.baseGlyphRecord?.find(({ gid }) => gid === id);
    if (path.commands.length > 0 || !layered) return path;
    const parts = layers!.layerRecords.slice(layered.firstLayerIndex, layered.firstLayerIndex + layered.numLayers);
    return { commands: parts.flatMap(({ gid }) => font.getGlyph(gid).path.commands) };
  };
  const isPicture = ({ id, codePoints, path }: Glyph) =>
    id !== 0 && path.commands.length === 0 && /[^\p{Z}\p{DI}]/u.test(String.fromCodePoint(...codePoints.slice(0, 1)));
  return {
    unitsPerEm: font.unitsPerEm,
    layout(...request) {
      const run = font.layout(...request);
      const glyphs = run.glyphs.map((glyph) => ({ id: glyph.id, codePoints: glyph.codePoints, path: pathOf(glyph) }));
      if (isColor && glyphs.some(isPicture)) throw noOutlines();
      return { glyphs, positions: run.positions };
    },
  };
}

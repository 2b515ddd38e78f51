import type { Point, Size } from '../../geometry/index.js';
import { fields, list, number, type Fields } from '../fields.js';
import type { MapFile } from '../file.js';
import { moved, ownOutlines, placing, rectangle, sizeOf, type Outline } from './outlines.js';
import { Siblings, beside } from './siblings.js';
import { withoutFlips } from './tiles.js';
import { drawing, type Tile, type Tilesets } from './tilesets.js';
import { saysItBlocks, textIn, traitsOf, type Traits } from './traits.js';
import { checkShapeCount } from './walls.js';

/** An object, merged with its template and its tile. Its shapes are in cells, and are computed on demand. */
export interface MapObject {
  name: string;
  traits: Traits;
  /** Whether it or its tile says that it blocks. */
  isMarked: boolean;
  /** A drawn shape or a tile. Points and texts have no kind. */
  kind?: 'shape' | 'tile';
  isVisible: boolean;
  isEllipse: boolean;
  /** The path of its template, if that file is missing. */
  missing?: string;
  place: () => Point;
  /** The outline as drawn in the editor. */
  frame: () => Outline[];
  /** The collision outlines. */
  outlines: () => Outline[];
}

export class ObjectReader {
  readonly templates: Siblings<ReturnType<typeof readTemplate>>;
  private points = 0;

  constructor(
    file: MapFile,
    private readonly tilesets: Tilesets,
    private readonly cell: Size,
  ) {
    this.templates = new Siblings(file, 'template', readTemplate);
  }

  read(own: Fields, offset: Point): MapObject {
    const path = typeof own.template === 'string' ? own.template : undefined;
    const template = path === undefined ? undefined : this.templates.get(path);
    const object = { ...template?.object, ...own };
    const gid = number(object.gid ?? 0, "an object's gid");
    // A template's tile ids refer to its own tileset.
    const tileset = own.gid === undefined ? template?.tileset : undefined;
    const fromTemplate = tileset && this.tilesets.inFile(beside(path!, tileset.source));
    const tile = fromTemplate?.tile(withoutFlips(gid) - tileset!.first) ?? (gid ? this.tilesets.tile(gid) : undefined);
    const traits: Traits = {};
    for (const said of [tile?.traits, template?.traits, traitsOf(own)]) {
      // An unrecognised name does not override an inherited role.
      Object.assign(traits, said, said?.role === 'other' && traits.role && { role: traits.role });
    }
    const inCells = (outlines: Outline[]) => {
      checkShapeCount((this.points += outlines.reduce((sum, { points }) => sum + points.length, 0)));
      const place = placing(object);
      const stretch = tile && stretching(tile, gid, sizeOf(object));
      return moved(outlines, (at) => {
        const { x, y } = place(stretch?.(at) ?? at);
        return { x: (offset.x + x) / this.cell.width, y: (offset.y + y) / this.cell.height };
      });
    };
    const frame = () => inCells(tile ? [rectangle(tile)] : ownOutlines(object));
    const hasShape = tile !== undefined && tile.outlines.length > 0;
    return {
      name: textIn(object.name) || textIn(object.class) || textIn(object.type),
      traits,
      isMarked: saysItBlocks(traits) ?? (hasShape && traits.role !== 'marker'),
      kind: tile ? 'tile' : ownOutlines(object).length > 0 ? 'shape' : undefined,
      isVisible: object.visible !== false && object.visible !== 0,
      isEllipse: Boolean(object.ellipse),
      missing: template ? undefined : path,
      place: () => inCells([{ points: [{ x: 0, y: 0 }], isClosed: false }])[0].points[0],
      frame,
      outlines: () => (hasShape ? inCells(tile.outlines) : frame()),
    };
  }
}

function readTemplate(root: Fields) {
  const object = fields(root.object ?? list(root.objects, 'objects')[0], 'object');
  const { firstgid, source } = fields(root.tileset ?? list(root.tilesets ?? [], 'tilesets')[0] ?? {}, 'tileset');
  const tileset = typeof source === 'string' ? { first: number(firstgid, 'firstgid'), source } : undefined;
  return { object, traits: traitsOf(object), tileset };
}

/** Transforms a tile's pixels to those of an object that shows it. An object with no size has the tile's size. */
function stretching(tile: Tile, gid: number, size: Size): (at: Point) => Point {
  const [width, height] = [size.width || tile.width, size.height || tile.height];
  const offset = { x: (tile.offset.x / tile.width) * width, y: (tile.offset.y / tile.height) * height };
  return drawing(tile, gid, { width, height }, tile.anchor, offset);
}

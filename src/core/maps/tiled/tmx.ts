import { XmlElement, parseXml } from '@rgrove/parse-xml';
import { InputError, printable } from '../../errors.js';
import type { Fields } from '../fields.js';
import { parseJson } from '../file.js';
import { LIMITS } from '../map.js';

/** For each XML element, the name of the list that holds it in Tiled's JSON. */
const LISTS: Partial<Record<string, string>> = {
  layer: 'layers',
  objectgroup: 'layers',
  group: 'layers',
  tileset: 'tilesets',
  tile: 'tiles',
  object: 'objects',
  chunk: 'chunks',
  property: 'properties',
};
const PARTS = ['image', 'tileoffset', 'objectgroup'];
const SHAPES = ['ellipse', 'capsule', 'point', 'text', 'polygon', 'polyline'];
const TEXTS = ['name', 'value', 'source', 'template', 'type', 'class'];

/** A map, a tileset or a template, in the shape of Tiled's JSON whichever way it was saved. */
export function readTiledText(text: string): Fields {
  if (!text.trimStart().startsWith('<')) return parseJson(text);
  for (let at = 0, count = 0; (at = text.indexOf('<', at) + 1) > 0;) {
    if (++count > LIMITS.xmlElements) {
      throw new InputError(`the map has over ${LIMITS.xmlElements} XML tags; save its layers as CSV or base64`);
    }
  }
  let root: XmlElement;
  try {
    root = parseXml(text.trimStart()).root!;
  } catch (error) {
    if (error instanceof RangeError) throw tooDeep();
    throw new InputError(
      `the map is not valid XML (${printable((error as Error).message.split('\n')[0].slice(0, 120))}); save it again`,
    );
  }
  return fieldsOf(root, 0);
}

export const tooDeep = (): InputError =>
  new InputError(`the map is nested over ${LIMITS.nesting} deep; flatten its groups`);

function fieldsOf(element: XmlElement, depth: number): Fields {
  if (depth > LIMITS.nesting + 4) throw tooDeep();
  const fields: Fields = { element: element.name };
  for (const [name, value] of Object.entries(element.attributes)) {
    if (Object.values(LISTS).includes(name)) continue;
    fields[name] = TEXTS.includes(name) || Number.isNaN(Number(value)) ? value : Number(value);
  }
  for (const child of element.children) {
    if (!(child instanceof XmlElement)) continue;
    const { name } = child;
    const inner = fieldsOf(child, depth + 1);
    if (PARTS.includes(name) && (name !== 'objectgroup' || element.name === 'tile')) fields[name] = inner;
    else if (Object.hasOwn(LISTS, name)) ((fields[LISTS[name]!] ??= []) as Fields[]).push(inner);
    else if (name === 'properties') fields.properties = inner.properties;
    else if (name === 'data') Object.assign(fields, inner);
    else if (SHAPES.includes(name)) fields[name] = typeof inner.points === 'string' ? pointsIn(inner.points) : true;
  }
  if (element.name === 'property') fields.value ??= element.text;
  if (element.name === 'data' || element.name === 'chunk') {
    fields.data = (fields.tiles as Fields[] | undefined)?.map(({ gid = 0 }) => gid) ?? element.text;
  }
  return fields;
}

const pointsIn = (text: string) =>
  Array.from(text.matchAll(/([^\s,]+),?(\S*)/g), ([, x, y]) => ({ x: Number(x), y: parseFloat(y) }));

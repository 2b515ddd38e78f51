import { InputError } from '../../errors.js';
import { each, wrong, type Fields } from '../fields.js';
import { parseJson, type MapFile } from '../file.js';
import { checkJsonSize } from '../json.js';

const isScene = (document: Fields | null): document is Fields =>
  Array.isArray(document?.walls) &&
  document.grid !== undefined &&
  document.walls.every((wall: Fields | null) => wall?.c !== undefined);

/** The file's scene or, in a compendium or an Adventure, the requested scene. */
export function sceneIn(file: MapFile): Fields | undefined {
  const pack = compendiumIn(file.text);
  const documents = pack ?? (file.json ? [file.json] : []);
  const scenes = documents
    .flatMap((document) => (Array.isArray(document.scenes) ? (document.scenes as Fields[]) : [document]))
    .filter(isScene)
    // The Compendium Folders module keeps each folder as an empty scene of this name.
    .filter(({ name }) => !pack || name !== '#[CF_tempEntity]');
  if (scenes.length === 0 && pack && file.text.trim().includes('\n')) {
    throw new InputError('this compendium has no scene; give one of scenes or Adventures');
  }
  if (scenes.length === 0) return undefined;
  const floors = scenes.flatMap((scene) => floorsOf(scene, scenes.length > 1));
  return floors.length === 1 && scenes[0] === documents[0] && !pack ? scenes[0] : file.chooseLevel(floors).build();
}

/** From version 14 a scene has `levels`. Each wall and light lists its levels; an empty list means all. */
function floorsOf(scene: Fields, hasSiblings: boolean): { name?: string; build: () => Fields }[] {
  const title = typeof scene.name === 'string' ? scene.name : undefined;
  if (!Array.isArray(scene.levels) || scene.levels.length < 2) return [{ name: title, build: () => scene }];
  return each(scene.levels, 'levels', ({ _id, name }) => {
    const isOn = ({ levels }: Fields) => !Array.isArray(levels) || levels.length === 0 || levels.includes(_id);
    const kept = (kind: string) => each(scene[kind], kind, (item) => item).filter(isOn);
    const build = () => ({ ...scene, walls: kept('walls'), lights: kept('lights') });
    return { name: hasSiblings ? `${title}/${String(name)}` : String(name), build };
  });
}

/** A `.db` has a document on each line. A later one replaces or deletes an earlier one with its `_id`. */
function compendiumIn(text: string): Fields[] | undefined {
  const first = /^\s*(\{.*)/s.exec(text)?.[1].split('\n', 1)[0].trim();
  if (!first?.endsWith('}') || !first.includes('"_id"')) return undefined;
  checkJsonSize(text);
  const documents = new Map<unknown, Fields>();
  for (const [line] of text.matchAll(/\S[^\n]*/g)) {
    if (line[0] !== '{') throw wrong('each line of a compendium', 'a JSON object');
    const document = parseJson(line);
    if (document.$$deleted) documents.delete(document._id);
    else documents.set(document._id, document);
  }
  return [...documents.values()];
}

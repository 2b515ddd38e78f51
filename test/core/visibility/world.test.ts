import { expect, test } from 'vitest';
import { Visibility, parseMap } from '../../../src/index.js';
import { expectSoundMesh, pointCountOf } from '../../support/mesh.js';

const ROOMS = '#######\n#..#..#\n#..+..#\n#..#..#\n#######';

test('hasOnlyCells and the mesh follow from the map as it is, through edits of a door and its cell', () => {
  const visibility = new Visibility(parseMap(ROOMS, { walls: '#+' }));
  const steps = [
    [() => visibility.setCell(3, 2, false), false],
    [() => visibility.setCell(3, 2, true), true],
    [() => visibility.setCell(3, 2, false), false],
    [() => visibility.setDoor(0, false), true],
    [() => visibility.setCell(3, 2, true), true],
    [() => visibility.setDoor(0, true), true],
    [() => visibility.setDoor(0, false), true],
  ];
  for (const [edit, hasOnlyCells] of steps) {
    edit();
    const fresh = new Visibility(visibility.toMap());
    expect([visibility.hasOnlyCells, fresh.hasOnlyCells]).toEqual([hasOnlyCells, hasOnlyCells]);
    expect(pointCountOf(visibility)).toBe(pointCountOf(fresh));
    expectSoundMesh(visibility);
  }
});

test('wasEdited knows of an edit however many others follow it', () => {
  const visibility = new Visibility(parseMap(ROOMS, { walls: '#+' }));
  const { revision } = visibility;
  const box = [4.2, 1.2, 4.8, 1.8];
  visibility.setCell(1, 1, true);
  expect(visibility.wasEdited(box, revision)).toBe(false);
  visibility.setCell(4, 1, true);
  for (let edit = 0; edit < 600; edit++) {
    visibility.setCell(1, 3, edit % 2 === 0);
    expect(visibility.wasEdited(box, revision)).toBe(true);
  }
});

test('a move that is refused leaves the walls where the last one put them, and a saved map does not follow moves', () => {
  const visibility = new Visibility({ width: 10, height: 10, segments: [] });
  const id = visibility.addWalls([2, 0, 2, 10]);
  const saved = visibility.toMap();
  for (const x of [3, 4, 5]) visibility.moveWalls(id, [x, 0, x, 10]);
  expect(() => visibility.moveWalls(id, [6, 0, 6, '10'])).toThrow('segment 1 must be four numbers');
  expect([...visibility.toMap().walls[0].segments]).toEqual([5, 0, 5, 10]);
  expect(visibility.castRay(1, 1, 0)).toEqual({ x: 5, y: 1, distance: 4, wall: id, segment: 0 });
  expect([...saved.walls[0].segments]).toEqual([2, 0, 2, 10]);
});

// A user's program, which install.test.ts compiles against the installed package.
import * as fire2d from 'fire2d';
import { AnsiEncoder, Camera, Fire, Frame, InputError, Lighting, Route, Visibility, Walk, parseMap } from 'fire2d';
import type { Light, Point, Size, WallMap } from 'fire2d';

const size: Size = { width: 80, height: 48 };
const frame = new Frame(size.width, size.height, { alpha: true });
const goal: Point = { x: 3.5, y: 1.5 };

const map: WallMap = parseMap('#####\n#@..#\n#####', { walls: '#' });
const visibility = new Visibility(map);
visibility.moveWalls(visibility.addWalls([[1, 1, 2, 2]], { kind: 'terrain' }), [1, 1, 2, 1]);
visibility.setCell(2, 1, false);
export const copy = new Visibility(visibility.toMap());
export const area: number = fire2d.polygonArea(visibility.polygon(1.5, 1.5, { range: 9, direction: 0, fov: 1 }));
export const cells: Int32Array = visibility.visibleCells(1.5, 1.5, { walls: true });
export const distance: number | undefined = visibility.castRay(1.5, 1.5, 0)?.distance;

const hero: Light = { x: 1.5, y: 1.5, range: 9, torch: true };
const lighting = new Lighting(visibility, { lights: [hero], viewers: [hero] });
const camera = new Camera(map, frame);
lighting.draw(frame, camera);
new Lighting(visibility, { lights: fire2d.startingLights(map, visibility), explored: lighting.explored }).explore();
new Walk(new Route([hero, goal], visibility), hero, visibility).goTo(1);
export const pixel: Point = camera.toPixel(goal);
export const brightness: number = lighting.lightAt(goal.x, goal.y).brightness;
export const coverage: number = fire2d.litFloorOf(visibility, [hero]).coverage;
export const lamps: Point[] = fire2d.coverOf(visibility, { range: 5 });

new Fire({ ...size, seed: 7, style: 'doom', source: fire2d.textSource('HELLO') }).draw(frame);
fire2d.hearthOf('fireplace', size).draw(frame);
export const bytes: Uint8Array = new AnsiEncoder({ color: '256' }).encode(frame);
export const advice = (error: unknown): string => (error instanceof InputError ? error.message : '');

// @ts-expect-error The types are not `any`.
visibility.canSee(hero, goal);

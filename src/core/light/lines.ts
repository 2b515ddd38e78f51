import type { World } from '../visibility/index.js';

/** Walls and doors by how they look, each as x1, y1, x2, y2… */
export interface Lines {
  walls: number[];
  doors: number[];
  openDoors: number[];
  seeThrough: number[];
}

export const noLines = (): Lines => ({ walls: [], doors: [], openDoors: [], seeThrough: [] });

/** The lines of a world that sight can pass. */
export function passableLinesOf({ doors, walls }: World): Lines {
  const lines = noLines();
  for (const { from, to, closed } of doors) if (!closed) lines.openDoors.push(from.x, from.y, to.x, to.y);
  for (const { kind, segments } of walls) if (kind !== 'solid') segments.forEach((end) => lines.seeThrough.push(end));
  return lines;
}

/** All that a world has besides its cells. */
export function linesOf(world: World): Lines {
  const lines = { ...passableLinesOf(world), walls: Array.from(world.segments) };
  for (const { from, to, closed } of world.doors) if (closed) lines.doors.push(from.x, from.y, to.x, to.y);
  for (const { kind, segments } of world.walls) if (kind === 'solid') segments.forEach((end) => lines.walls.push(end));
  return lines;
}

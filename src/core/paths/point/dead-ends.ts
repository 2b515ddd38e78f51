import { TRIANGLE, across, next, triangleOf, type World } from '../../visibility/index.js';

/** Peeling stops at this depth, so that opening a dead end is quick in a maze too. */
const MOST_ROUNDS = 64;

/**
 * The triangles that go when those with one free neighbour are peeled off, round after round. A shortest way enters none
 * but those between its own ends and the rest. They are found once sweeps have cost as much, and forgotten at an edit.
 */
export class DeadEnds {
  /** By triangle: 1 if the way in hand has no need of it. */
  isShut = new Uint8Array(0);
  /** How many vertices have been swept since the last edit. The search adds to it. */
  work = 0;
  /** By triangle: the neighbour that it was peeled from. */
  private exits = new Int32Array(0);
  private opened: number[] = [];
  private revision = -1;
  private isPeeled = false;

  constructor(private readonly world: World) {}

  /** Shuts all but the dead ends that these corners lie in. */
  openOnly(corners: number[]): void {
    const { mesh, revision } = this.world;
    if (this.revision !== revision) {
      if (this.isPeeled || this.isShut.length < mesh.open.length) this.isShut = new Uint8Array(mesh.open.length);
      [this.revision, this.isPeeled, this.work, this.opened] = [revision, false, 0, []];
    }
    if (!this.isPeeled && this.work > mesh.points.count) this.peel();
    const { isShut, exits, opened } = this;
    while (opened.length > 0) isShut[opened.pop()!] = 1;
    for (const corner of corners) {
      for (let triangle = triangleOf(corner); isShut[triangle]; triangle = exits[triangle]) {
        isShut[triangle] = 0;
        opened.push(triangle);
      }
    }
  }

  private peel(): void {
    const { mesh } = this.world;
    this.isPeeled = true;
    this.exits = new Int32Array(mesh.open.length);
    let round: number[] = [];
    for (let corner = 0; corner < mesh.tableLength; corner += TRIANGLE) if (mesh.isOpen(corner)) round.push(corner);
    for (let rounds = 0; rounds < MOST_ROUNDS && round.length > 0; rounds++) {
      const leaves = round.filter((corner) => this.onlyExit(corner) >= 0);
      round = [];
      for (const corner of leaves) {
        const exit = this.onlyExit(corner);
        if (exit < 0) continue;
        this.isShut[triangleOf(corner)] = 1;
        this.exits[triangleOf(corner)] = triangleOf(exit);
        round.push(exit);
      }
    }
  }

  /** A corner of the triangle's one neighbour that is neither shut nor behind a wall, or else -1. */
  private onlyExit(corner: number): number {
    const { mesh } = this.world;
    let exit = -1;
    for (let edge = 0; edge < 3; edge++, corner = next(corner)) {
      const far = across(mesh, corner);
      if (mesh.stopsBodies(corner) || this.isShut[triangleOf(far)]) continue;
      if (exit >= 0) return -1;
      exit = far;
    }
    return exit;
  }
}

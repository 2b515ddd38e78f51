import { doubled } from '../../arrays.js';
import { across, next, prev, type Mesh } from '../../visibility/index.js';

/** Which side of a path a vertex is on. */
export const [LEFT, RIGHT] = [1, -1];

/** A chain of triangles, as the portals between them. */
export class Corridor {
  /** The first `length` entries are corners, each facing the edge through which the path leaves its triangle. */
  portals = new Int32Array(256);
  length = 0;

  constructor(private readonly mesh: Mesh) {}

  /** The corner at a portal's left or right end. */
  endOf(portal: number, side: number): number {
    return side === LEFT ? prev(this.portals[portal]) : next(this.portals[portal]);
  }

  /** Appends a portal, or removes the last one if this portal crosses the same edge back. */
  add(corner: number): void {
    if (this.length === this.portals.length) this.portals = doubled(this.portals);
    if (this.length > 0 && this.portals[this.length - 1] === across(this.mesh, corner)) this.length--;
    else this.portals[this.length++] = corner;
  }

  reverse(): void {
    const portals = this.portals.subarray(0, this.length).reverse();
    for (let at = 0; at < portals.length; at++) portals[at] = across(this.mesh, portals[at]);
  }

  /** Reroutes the corridor round the other side of the vertex at one end of a portal. No wall may touch that vertex. */
  passOtherSide(portal: number, side: number): void {
    const rest = this.portals.slice(portal, this.length);
    this.length = portal;
    // Insert a full circuit of the vertex in the opposite direction. `add` cancels the old portals against it.
    const first = side === LEFT ? next(rest[0]) : prev(rest[0]);
    let exit = first;
    do {
      this.add(exit);
      exit = side === LEFT ? next(across(this.mesh, exit)) : prev(across(this.mesh, exit));
    } while (exit !== first);
    for (const corner of rest) this.add(corner);
  }
}

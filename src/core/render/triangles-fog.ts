import { firstRowFrom, type Bounds, type Region } from '../geometry/index.js';
import { mayReach, nearViewOf } from '../light/index.js';
import type { Viewport } from '../raster/index.js';
import type { Sight } from './fog.js';
import { FanList } from './triangles-list.js';

/** The triangles that cover what viewers see, and what they have seen. */
export class FogTriangles {
  readonly sight = new FanList(2);
  readonly explored = new FanList(2);

  /** `bounds` is the view's extent in map units. */
  constructor(
    private readonly view: Viewport,
    private readonly bounds: Bounds,
  ) {}

  update(fog: Sight | undefined): void {
    this.sight.clear();
    this.explored.clear();
    if (fog) this.addFog(fog);
  }

  private addFog({ viewers, explored }: Sight): void {
    const { view, bounds } = this;
    for (const viewer of viewers) {
      if (mayReach({ ...viewer, ...nearViewOf(viewer) }, bounds)) {
        this.sight.addPolygon(viewer, viewer.polygon, view);
      }
      for (const { floor } of viewer.lit ?? []) this.addRegion(this.sight, floor);
    }
    for (const region of explored.regions) this.addRegion(this.explored, region);
  }

  /** One quad for each span of each run of equal rows. */
  private addRegion(list: FanList, region: Region): void {
    const { grain, rows, spans } = region;
    const end = firstRowFrom(region, Math.ceil(this.bounds[3] / grain));
    for (let first = firstRowFrom(region, Math.floor(this.bounds[1] / grain)), at = first + 1; first < end; at++) {
      if (at < end && rows[at] === rows[at - 1] + 1 && areEqual(spans[at], spans[first])) continue;
      this.addRows(list, region, first, at - 1);
      first = at;
    }
  }

  private addRows(list: FanList, { grain, rows, spans: lists }: Region, first: number, last: number): void {
    const { scale, offsetX, offsetY, width } = this.view;
    const side = grain * scale;
    const spans = lists[first];
    for (let span = 0; span < spans.length; span += 2) {
      const left = Math.max(spans[span] * side + offsetX, 0);
      const right = Math.min(spans[span + 1] * side + offsetX, width);
      if (left >= right) continue;
      const at = list.addFan(4);
      const { vertices } = list;
      vertices[at] = vertices[at + 6] = left;
      vertices[at + 2] = vertices[at + 4] = right;
      vertices[at + 1] = vertices[at + 3] = rows[first] * side + offsetY;
      vertices[at + 5] = vertices[at + 7] = (rows[last] + 1) * side + offsetY;
    }
  }
}

function areEqual(a: readonly number[], b: readonly number[]): boolean {
  if (a.length !== b.length) return false;
  for (let at = 0; at < a.length; at++) if (a[at] !== b[at]) return false;
  return true;
}

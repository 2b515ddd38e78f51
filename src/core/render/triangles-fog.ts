import { forEachRow, type Bounds, type Region } from '../geometry/index.js';
import { litFloorInSight, mayReach, nearViewOf } from '../light/index.js';
import type { Viewport } from '../raster/index.js';
import type { Sight } from './fog.js';
import { FanList } from './triangles-list.js';

/** The triangles that cover what viewers see, and what they have seen. */
export class FogTriangles {
  readonly sight = new FanList(2);
  readonly explored = new FanList(2);

  /** `bounds` are those of the view, on the map. */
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
    }
    for (const region of litFloorInSight(viewers)) this.addRegion(this.sight, region);
    for (const region of explored.regions) this.addRegion(this.explored, region);
  }

  private addRegion(list: FanList, region: Region): void {
    forEachRow(region, this.bounds[1], this.bounds[3], (spans, row) => this.addRow(list, region, spans, row));
  }

  private addRow(list: FanList, { grain }: Region, spans: readonly number[], row: number): void {
    const { scale, offsetX, offsetY, width } = this.view;
    const side = grain * scale;
    for (let span = 0; span < spans.length; span += 2) {
      const left = Math.max(spans[span] * side + offsetX, 0);
      const right = Math.min(spans[span + 1] * side + offsetX, width);
      if (left >= right) continue;
      const at = list.addFan(4);
      const { vertices } = list;
      vertices[at] = vertices[at + 6] = left;
      vertices[at + 2] = vertices[at + 4] = right;
      vertices[at + 1] = vertices[at + 3] = row * side + offsetY;
      vertices[at + 5] = vertices[at + 7] = (row + 1) * side + offsetY;
    }
  }
}

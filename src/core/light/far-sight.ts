import { RegionBuilder, Scan, boundsOf, boundsWithin, type Bounds } from '../geometry/index.js';
import { mix } from '../math.js';
import { LINE_KINDS, noLines, type Visibility } from '../visibility/index.js';
import { shinesOn } from './eyes.js';
import type { Light, Viewer } from './light.js';
import { occludersOf } from './reach.js';
import { grainOf, partsInSight, type LitView, type Sighting } from './sighting.js';

/** A wall is tested for light this share of the way towards the viewer, since it may be lit on one side only. */
const IN_FRONT = 1e-7;

/** Chooses the grain of the floor that is seen within some bounds and a range. */
export type GrainFor = (bounds: Bounds, range: number) => number;

/** Finds what lights show a viewer with darkvision beyond its near view. */
export class FarSight {
  private readonly scans = [new Scan(), new Scan()];

  constructor(
    private readonly map: Visibility,
    private readonly grainFor: GrainFor,
  ) {}

  /** `inLine` is all that is in the viewer's line of sight. The floors are made by `builders`, to which it adds. */
  litViews(viewer: Viewer, inLine: Sighting, lights: Light[], builders: RegionBuilder[]): LitView[] {
    const views: LitView[] = [];
    for (const light of lights) {
      const view = this.litView(viewer, light, inLine, (builders[views.length] ??= new RegionBuilder()));
      if (view) views.push(view);
    }
    return views;
  }

  private litView(viewer: Viewer, light: Light, inLine: Sighting, builder: RegionBuilder): LitView | undefined {
    const { map, scans } = this;
    const { x, y, range = Infinity } = light;
    if (!boundsWithin(inLine.polygon, [x - range, y - range, x + range, y + range])) return undefined;
    const occluders = occludersOf(light, map);
    const length = occluders.trace(light);
    const traced = occluders.latestPolygon.subarray(0, length);
    const bounds = boundsOf(traced);
    const box = boundsWithin(inLine.polygon, bounds);
    if (!box) return undefined;
    const grain = this.grainFor(bounds, range);
    const floor = builder.overlap(scans[0].fill(inLine.polygon, grain, box), scans[1].fill(traced, grain, box));
    if (floor.rows.length === 0) return undefined;

    // `canSee` does not touch the latest polygon.
    const point = { x, y };
    const isLit = (lineX: number, lineY: number) => {
      point.x = mix(lineX, viewer.x, IN_FRONT);
      point.y = mix(lineY, viewer.y, IN_FRONT);
      return shinesOn(light, map, point);
    };
    const view = { ...noLines(), floor };
    for (const kind of LINE_KINDS) view[kind] = partsInSight(inLine[kind], traced, isLit, grainOf(map));
    return view;
  }
}

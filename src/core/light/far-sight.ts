import { RegionBuilder, Scan, boundsOf, boundsWithin, type Bounds } from '../geometry/index.js';
import { mix } from '../math.js';
import { LINE_KINDS, noLines, type Visibility } from '../visibility/index.js';
import { shinesOn } from './eyes.js';
import type { Light, Viewer } from './light.js';
import { occludersOf } from './reach.js';
import { precisionOf, partsInSight, type LitView, type Sighting } from './sighting.js';

/** A point on a wall is moved this fraction of the way to the viewer, since only one side of the wall may be lit. */
const NUDGE = 1e-7;

/** Chooses the `grain` of the region for a view with these bounds and this range. */
export type GrainFor = (bounds: Bounds, range: number) => number;

/**
 * Finds the lit areas that a viewer with darkvision sees, by intersecting its line of sight with each light's polygon.
 */
export class FarSight {
  private readonly scans = [new Scan(), new Scan()];

  constructor(
    private readonly map: Visibility,
    private readonly grainFor: GrainFor,
  ) {}

  /** `lineOfSight` is the viewer's sighting at unlimited range. `builders` holds one builder per view, and may grow. */
  litViews(viewer: Viewer, lineOfSight: Sighting, lights: Light[], builders: RegionBuilder[]): LitView[] {
    const views: LitView[] = [];
    for (const light of lights) {
      const view = this.litView(viewer, light, lineOfSight, (builders[views.length] ??= new RegionBuilder()));
      if (view) views.push(view);
    }
    return views;
  }

  private litView(viewer: Viewer, light: Light, lineOfSight: Sighting, builder: RegionBuilder): LitView | undefined {
    const { map, scans } = this;
    const { x, y, range = Infinity } = light;
    if (!boundsWithin(lineOfSight.polygon, [x - range, y - range, x + range, y + range])) return undefined;
    const occluders = occludersOf(light, map);
    const length = occluders.trace(light);
    const traced = occluders.latestPolygon.subarray(0, length);
    const bounds = boundsOf(traced);
    const box = boundsWithin(lineOfSight.polygon, bounds);
    if (!box) return undefined;
    const grain = this.grainFor(bounds, range);
    const floor = builder.overlap(scans[0].fill(lineOfSight.polygon, grain, box), scans[1].fill(traced, grain, box));
    if (floor.rows.length === 0) return undefined;

    // `canSee` does not touch the latest polygon.
    const point = { x, y };
    const isLit = (lineX: number, lineY: number) => {
      point.x = mix(lineX, viewer.x, NUDGE);
      point.y = mix(lineY, viewer.y, NUDGE);
      return shinesOn(light, map, point);
    };
    const view = { ...noLines(), floor };
    for (const kind of LINE_KINDS) view[kind] = partsInSight(lineOfSight[kind], traced, isLit, precisionOf(map));
    return view;
  }
}

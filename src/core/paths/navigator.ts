import type { World } from '../visibility/index.js';
import { DiscQuery } from './body/disc.js';
import { PointSearch } from './point/search.js';

/** The searches on one world, for a point and for a disc. */
export interface Navigator {
  point: PointSearch;
  disc: DiscQuery;
}

const navigators = new WeakMap<World, Navigator>();

/** All finders on a world share one, since its tables are as large as the mesh. */
export function navigatorOn(world: World): Navigator {
  if (!navigators.has(world)) navigators.set(world, { point: new PointSearch(world), disc: new DiscQuery(world.mesh) });
  return navigators.get(world)!;
}

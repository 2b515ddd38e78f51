import type { World } from '../visibility/index.js';
import { DiscQuery } from './body/disc.js';
import { QueryFilter, type DoorTest } from './filter.js';
import { PointSearch } from './point/search.js';

/** The point search and the disc queries that share one filter. */
export class Navigator {
  readonly point: PointSearch;
  readonly disc: DiscQuery;

  constructor(world: World, opens?: DoorTest) {
    const filter = new QueryFilter(world, opens);
    this.point = new PointSearch(filter);
    this.disc = new DiscQuery(filter);
  }
}

/** Which closed doors a body may open. A plain door is neither locked nor secret. */
type Opening = 'none' | 'plain' | 'unlocked';

const navigators = new WeakMap<World, Partial<Record<Opening, Navigator>>>();

/** Callers that open the same doors share one navigator, since its tables are as large as the mesh. */
export function navigatorOn(world: World, opening: Opening = 'none'): Navigator {
  if (!navigators.has(world)) navigators.set(world, {});
  const key = world.doors.length === 0 ? 'none' : opening;
  return (navigators.get(world)![key] ??= new Navigator(world, doorTestOf(world, key)));
}

function doorTestOf({ doors }: World, opening: Opening): DoorTest | undefined {
  if (opening === 'none') return undefined;
  return (door) => !doors[door].locked && !(opening === 'plain' && doors[door].secret);
}

/** What each algorithm does, and what it costs for n walls. */
export const ALGORITHMS = {
  exact:
    'Triangulates the walls once, and spreads the view from triangle to triangle. Its cost follows what is visible.',
  'interval-tree':
    'Casts a ray at each wall end, and finds the walls that it meets in a tree. Its cost is n log n for n walls.',
  endpoints: 'Casts a ray at each wall end, and tests it against every wall. Its cost is n² for n walls.',
  rays: 'Casts 360 even rays and joins the hits, so it cuts corners. Its cost is rays × walls.',
  pixels: 'Tests the way to every pixel of a grid, so shadows are blocky. Its cost is pixels × walls.',
};

/** The tests of a ray against a wall that one frame may take before the page seems frozen. */
const MAX_TESTS = 4e7;
const PIXELS_ALONG_MAP = 200;

/** Finds polygons with the chosen algorithm, and times it. */
export class Tracer {
  algorithm = 'exact';
  #milliseconds = 0;
  #polygons = 0;

  polygonOf(light, { visibility, lights }) {
    const start = performance.now();
    const polygon = visibility.polygon(light.x, light.y, {
      ...light,
      algorithm: this.algorithm,
      resolution: PIXELS_ALONG_MAP / Math.max(visibility.width, visibility.height),
      mostTests: MAX_TESTS / lights.length,
    });
    this.#milliseconds += performance.now() - start;
    this.#polygons++;
    return polygon;
  }

  /** The mean milliseconds of a polygon since the last call, if there was one. */
  takeCost() {
    const cost = this.#polygons > 0 ? this.#milliseconds / this.#polygons : undefined;
    this.#milliseconds = this.#polygons = 0;
    return cost;
  }
}

/** What the user holds and points at. The mouse, a finger and the keys all act through it. */
export class Hand {
  /** `lights`, `dig` or `build`. */
  tool = 'lights';
  /** The light that the arrows move, and that can be removed. */
  selected;
  usesKeys = false;

  constructor(stage) {
    this.stage = stage;
  }

  enter(level) {
    this.level = level;
    const { x = level.map.width / 2, y = level.map.height / 2 } = level.lights[0] ?? {};
    /** Where the pointer or the keys last were, on the map. */
    this.cursor = { x, y };
    this.selected = undefined;
  }

  /** The nearer of a light and a door within reach, as `{ light }` or `{ door }`. */
  targetAt(point, reach) {
    const targets = [this.level.lightNear(point, reach), this.level.doorNear(point, reach)];
    return targets.filter(Boolean).sort((a, b) => a.gap - b.gap)[0] ?? {};
  }

  click(point, reach) {
    if (this.tool !== 'lights') return this.stroke(point, point);
    const { light, door } = this.targetAt(point, reach);
    if (door) this.level.toggleDoor(door);
    else this.selected = light ?? this.level.addLight(point);
  }

  stroke(from, to) {
    this.level[this.tool](from, to);
  }

  selectNext() {
    const lights = this.level.lights.filter(this.level.isInSight);
    this.selected = lights[(lights.indexOf(this.selected) + 1) % lights.length];
  }

  removeSelected() {
    if (this.selected) this.level.removeLight(this.selected);
    this.selected = undefined;
  }
}

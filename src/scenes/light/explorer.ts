import { isOnWall, isShining, nearestDoor, type Member } from '../../core/game/index.js';
import { polygonArea, type Point } from '../../core/geometry/index.js';
import { LIGHT_COLORS, type Light } from '../../core/light/index.js';
import { nextIn } from '../../core/math.js';
import { canStep, paceOn } from '../../core/paths/index.js';
import type { Frame } from '../../core/raster/index.js';
import { ALGORITHM_NAMES, TooSlowError, type AlgorithmName } from '../../core/visibility/index.js';
import type { Input } from '../scene.js';
import { MAX_LIGHTS, type Level } from './level.js';
import { LightScene, type LightSettings } from './scene.js';

/** `?` shows these in turn. Each fits 80 columns. */
const HELP = [
  'click: drop a light | x: take it back | o: door | d: dig | q: quit | ?: more',
  '+ -: zoom | 0: whole map | h j k l: pan | [ ]: turn a beam | ?: more',
  'arrows: move | a: next algorithm | r: show rays | ?: close',
];
/** In paces: the maximum distance to a door from a click, and from the controlled light for the `o` key. */
const DOOR_REACH = { click: 0.5, key: 1.6 };
const ARROWS: Partial<Record<string, [number, number]>> = { left: [-1, 0], right: [1, 0], up: [0, -1], down: [0, 1] };
const PAN_KEYS: Partial<Record<string, string>> = { h: 'left', l: 'right', k: 'up', j: 'down' };
const ZOOM_STEP = 1.5;

/** The interactive light scene, in which the user controls the first viewer or light. */
export class LightExplorer extends LightScene {
  private helpPage = HELP.length;
  /** Where a key digs or builds: under the mouse, or ahead of the last step. */
  private aim: Point | undefined;
  private skipped: AlgorithmName[] = [];
  private triedLock = false;
  private measured: { area: number; milliseconds: number } | undefined;

  constructor(
    level: Level,
    settings: LightSettings,
    private readonly now: () => number,
  ) {
    super(level, settings);
  }

  private get controlled(): Member {
    return this.level.game.viewers?.[0] ?? this.level.game.lights[0];
  }

  override reload(level: Level): void {
    level.game.lights = this.level.game.lights;
    level.game.viewers = this.level.game.viewers;
    super.reload(level);
  }

  override *draw(frame: Frame, lag: number): Generator<void> {
    this.measured = undefined;
    yield* super.draw(frame, lag);
    // Under fog, or for a torch or a soft light, drawing may not call `trace`. The status line needs its figures.
    if (!this.measured) this.trace(this.controlled);
    frame.caption ||= HELP.at(this.helpPage) ?? this.status();
  }

  input(input: Input): void {
    this.skipped = [];
    this.triedLock = false;
    if (input.kind === 'key') return this.press(input.key);
    const pixel = { x: input.x - this.margins.left, y: input.y - this.margins.top };
    if (input.kind === 'wheel-up' || input.kind === 'wheel-down') return this.zoom(input.kind === 'wheel-up', pixel);
    const point = (this.aim = this.camera.toMap(pixel));
    // The light keeps out of a doorway that the mouse points at, so that the door can close.
    const door = this.doorNear(point, DOOR_REACH.click);
    if (door !== undefined) return input.kind === 'click' ? this.toggleDoor(door) : undefined;
    if (this.moveTo(point) && input.kind === 'click') this.dropLight();
  }

  protected override trace(light: Light): Float64Array {
    const start = this.now();
    try {
      const polygon = super.trace(light);
      this.measured ??= { milliseconds: this.now() - start, area: polygonArea(polygon) };
      return polygon;
    } catch (error) {
      if (!(error instanceof TooSlowError)) throw error;
      this.skipped.push(this.settings.algorithm);
      this.nextAlgorithm();
      return this.trace(light);
    }
  }

  private status(): string {
    if (this.triedLock) return 'the door is locked';
    const { x, y } = this.controlled;
    const { area, milliseconds } = this.measured!;
    const time = milliseconds < 1 ? `${Math.round(1000 * milliseconds)} us` : `${milliseconds.toFixed(1)} ms`;
    const more =
      this.skipped.length > 0
        ? `too slow here: ${this.skipped.join(', ')}`
        : `at ${x.toFixed(1)},${y.toFixed(1)} | ? help`;
    return `${this.settings.algorithm} ${time} | area ${area.toFixed(1)} | ${more}`;
  }

  private press(key: string): void {
    const { camera, settings } = this;
    const step = ARROWS[key];
    const pan = ARROWS[PAN_KEYS[key] ?? key.replace('shift-', '')];
    if (step) this.moveBy(...step);
    else if (pan) camera.pan((pan[0] * camera.size.width) / 6, (pan[1] * camera.size.height) / 6);
    else if ('+=-'.includes(key)) this.zoom(key !== '-', camera.toPixel(this.controlled));
    else if (key === '0') camera.showAll();
    else if (key === 'a' || key === 'tab') this.nextAlgorithm();
    else if (key === 'r') settings.showRays = !settings.showRays;
    else if (key === 'enter') this.dropLight();
    else if (key === 'o') this.toggleDoor(this.doorNear(this.controlled, DOOR_REACH.key));
    else if (key === 'd') this.dig();
    else if (key === 'x') this.takeBackLight();
    else if (key === '[' || key === ']') {
      this.controlled.direction = (this.controlled.direction ?? 0) + (key === '[' ? -1 : 1) * (Math.PI / 12);
    } else if (key === '?') this.helpPage = (this.helpPage + 1) % (HELP.length + 1);
  }

  private zoom(zoomsIn: boolean, pivot: Point): void {
    this.camera.zoom(zoomsIn ? ZOOM_STEP : 1 / ZOOM_STEP, pivot);
  }

  private dropLight(): void {
    const { controlled } = this;
    const { lights, viewers } = this.level.game;
    if (lights.length >= MAX_LIGHTS || !isShining(controlled)) return;
    const color = viewers || controlled.torch ? controlled.color : LIGHT_COLORS[lights.length % LIGHT_COLORS.length];
    const dropped: Member = { ...controlled, color, name: undefined, marker: undefined };
    lights.push(dropped);
  }

  private takeBackLight(): void {
    const { lights, viewers = [] } = this.level.game;
    const last = lights.filter((light) => light !== this.controlled && !viewers.includes(light) && !light.baked).at(-1);
    if (last) lights.splice(lights.indexOf(last), 1);
  }

  private doorNear(point: Point, paces: number): number | undefined {
    const { visibility } = this.level.game;
    const nearest = nearestDoor(visibility, point);
    return nearest && nearest.distance <= paces * paceOn(visibility) ? nearest.door : undefined;
  }

  /** Under fog the user is a player, and cannot open a locked door. */
  private toggleDoor(door: number | undefined): void {
    const { visibility, viewers } = this.level.game;
    if (door === undefined) return;
    const { closed, locked, secret } = visibility.doors[door];
    if (viewers && closed && locked) this.triedLock = !secret;
    else if (viewers && closed) this.level.game.openDoor(door);
    else visibility.setDoor(door, !closed);
    if (this.isWalledIn) visibility.setDoor(door, false);
  }

  /** Toggles the aimed cell between wall and floor. If the controlled light is in that cell, it steps aside first. */
  private dig(): void {
    const { visibility } = this.level.game;
    const [x, y] = [this.aim?.x ?? this.controlled.x + 1, this.aim?.y ?? this.controlled.y].map(Math.floor);
    if (x < 0 || y < 0 || x + 1 > visibility.width || y + 1 > visibility.height) return;
    const isOwn = x === Math.floor(this.controlled.x) && y === Math.floor(this.controlled.y);
    if (isOwn) Object.values(ARROWS).some((step) => this.moveTo({ x: x + 0.5 + step![0], y: y + 0.5 + step![1] }));
    visibility.setCell(x, y, !visibility.isSolid(x, y));
    if (this.isWalledIn) visibility.setCell(x, y, false);
  }

  /** A viewer on a wall would see both sides, and the next turn of a saved game would refuse it. */
  private get isWalledIn(): boolean {
    const { visibility, viewers } = this.level.game;
    const { x, y } = this.controlled;
    return viewers?.some((viewer) => isOnWall(viewer, visibility)) ?? !visibility.canSee(x, y, x, y);
  }

  /** Moves the controlled light, and returns whether it could. It needs floor and, under fog, a clear straight line. */
  private moveTo({ x, y }: Point): boolean {
    const { visibility, viewers } = this.level.game;
    const canGo =
      viewers === undefined
        ? visibility.canSee(x, y, x, y)
        : canStep(visibility, this.controlled, { x, y }) && !isOnWall({ x, y }, visibility);
    if (canGo) Object.assign(this.controlled, { x, y });
    return canGo;
  }

  /** Moves one cell (at least a pixel), or two pixels off a grid. Without fog it jumps walls, to reach closed rooms. */
  private moveBy(dx: number, dy: number): void {
    const { camera } = this;
    const { map } = this.level;
    const length = map.gridded ? Math.ceil(1 / camera.scale) : 2 / camera.scale;
    const { x, y } = this.controlled;
    for (let distance = length; distance < Math.max(map.width, map.height); distance += length) {
      if (this.moveTo({ x: x + distance * dx, y: y + distance * dy })) break;
    }
    this.aim = { x: this.controlled.x + dx, y: this.controlled.y + dy };
    camera.follow(this.controlled);
  }

  private nextAlgorithm(): void {
    this.settings.algorithm = nextIn(ALGORITHM_NAMES, this.settings.algorithm);
  }
}

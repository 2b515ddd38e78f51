// Approximates a fire by a few soft lights, called lamps. The method is fire2d's own. The picture is divided into
// blocks, and each block's heat sets the intensity of a lamp at its centre. Heat that a wall hides from that lamp gets
// another lamp, so no light crosses a wall.

import type { Size } from '../geometry/index.js';
import type { Light } from '../light/index.js';
import { unproject } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import type { Room } from './room.js';

/** The approximate number of lamps in a fire, and of heat samples along the side of a block. */
const LAMPS = 7;
const SAMPLES = 7;
/** A lamp with less than this fraction of the fire's typical heat is off, and is not drawn. */
const MIN_HEAT = 0.02;
/** A lamp's range, as a multiple of the distance at which its brightness halves. */
const RANGE = 9;

export class FireLights {
  readonly all: Light[] = [];
  /** The heat of the whole fire, relative to its typical heat. */
  total = 0;
  private readonly block: number;
  private readonly spacing: number;
  private readonly columns: number;
  private readonly typicalHeat: number;
  /** For each sample, the index of its lamp plus 1, or 0 if the sample has never been hot. */
  private readonly lampOf: Int32Array;
  private readonly inBlock = new Map<string, number[]>();

  constructor(
    private readonly visibility: Visibility,
    private readonly room: Room,
    private readonly size: Size,
  ) {
    const { cover, reach } = room.contour;
    const burning = new Set<number>();
    for (let pixel = 0; pixel < cover.length; pixel++) if (cover[pixel] >= 0.4) burning.add(pixel % size.width);
    const area = Math.max(1, burning.size) * reach;
    this.block = Math.max(Math.sqrt((0.7 * area) / LAMPS), 0.34 * reach, 0.17 * Math.min(size.width, size.height), 2);
    this.spacing = Math.max(1, Math.round(Math.min(this.block, burning.size / 2, reach / 2) / SAMPLES));
    this.columns = Math.ceil(size.width / this.spacing);
    this.lampOf = new Int32Array(this.columns * Math.ceil(size.height / this.spacing));
    this.typicalHeat = (0.13 * area) / this.spacing ** 2;
  }

  /** Sets the intensities and returns the lit lamps. Heat is squared, so the light flickers with the hottest flames. */
  update(heat: Float32Array): Light[] {
    const { all, lampOf, spacing, columns } = this;
    const { width, height } = this.size;
    const sums = new Array<number>(all.length).fill(0);
    for (let y = 0, sample = 0; y < height; y += spacing, sample = (y / spacing) * columns) {
      for (let x = 0; x < width; x += spacing, sample++) {
        const hot = heat[y * width + x];
        if (hot === 0) continue;
        const lamp = (lampOf[sample] ||= 1 + this.lampFor(x + 0.5, y + 0.5)) - 1;
        sums[lamp] = (sums[lamp] ?? 0) + hot * hot;
      }
    }
    this.total = sums.reduce((total, sum) => total + sum, 0) / this.typicalHeat;
    return all.filter((lamp, index) => {
      return (lamp.intensity = Math.max(0, this.room.brightness * (sums[index] / this.typicalHeat - MIN_HEAT))) > 0;
    });
  }

  private lampFor(pixelX: number, pixelY: number): number {
    const { all, block, visibility, inBlock } = this;
    const { camera, glow } = this.room;
    // A block is centred on the middle of the picture, where a fire usually is.
    const middleX = this.size.width / 2 + block * Math.round((pixelX - this.size.width / 2) / block);
    const middleY = block * (Math.floor(pixelY / block) + 0.5);
    const [own, middle] = [unproject(camera, pixelX, pixelY), unproject(camera, middleX, middleY)];
    const isSeenFrom = ({ x, y }: Light) => visibility.canSee(x, y, own.x, own.y);
    const key = `${middleX},${middleY}`;
    const lamps = inBlock.get(key) ?? [];
    const known = lamps.find((lamp) => isSeenFrom(all[lamp])) ?? (isSeenFrom(own) ? undefined : lamps.at(0));
    if (known !== undefined) return known;
    inBlock.set(key, [...lamps, all.length]);
    return (
      all.push({
        ...(isSeenFrom(middle) ? middle : own),
        softness: (0.6 * block) / camera.scale,
        glow: glow / camera.scale,
        range: (RANGE * glow) / camera.scale,
      }) - 1
    );
  }
}

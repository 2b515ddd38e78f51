import {
  LINEAR,
  blend,
  isOnMap,
  mapX,
  mapY,
  toLinear,
  type Image,
  type Triple,
  type Viewport,
} from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import { sampleArt } from './art.js';
import type { Crate } from './crates.js';
import { DRAWN_KINDS, snapEnds, snapsToPixels, type DrawnLines } from './drawn-lines.js';
import { ART_GLOSS, DIM_LIGHT, DIM_ON_ART, type Theme } from './theme.js';
import { toneColor, untone } from './tone.js';
import { coverWalls, maxFaceDepth } from './wall-cover.js';

/** A pixel with any wall in it gets at least this coverage, so that walls stay visible when a map is scaled down. */
const MIN_WALL_COVERAGE = 0.3;
/** An unlit door on the plain floor keeps this fraction of its colour. */
const UNLIT_DOOR = 0.8;

/** A solid's rim glows this many times as much as a thin wall. Its dark interior still marks it as a solid. */
const RIM_GLOW = 4;
/** Above this ambient light the floor is nearly as bright as a thin wall, so thin walls are drawn dark. */
const BRIGHT_AMBIENT = 0.13;

/** What a map looks like. */
export interface SurfaceStyle {
  theme: Theme;
  ambient: number;
  /** Whether every other square is a little darker. */
  hasTiles: boolean;
  /** Replaces the theme's floor and walls. */
  art: Image | undefined;
}

/** One patch of a map at one scale: each pixel's unlit colour, and its response to light. */
export class Surface {
  /** Six numbers per pixel: its RGB under ambient light alone, and then its RGB reflectance. */
  readonly values: Float32Array;
  /** For each pixel on the face of a wall: the offset (dx, dy) to the floor pixel whose light it shows. */
  floorOffsets: Int8Array | undefined;
  /** For each pixel on the face of a plain wall: the most that light can brighten it. `values` excludes this. */
  faces: Float32Array | undefined;
  /** The fraction of a face's brightening that has the light's hue. The rest has the hue of stone. */
  tint = 0;
  private sameFlags: Uint8Array | undefined;
  private dim: Int32Array | undefined;
  private readonly ambient: Triple;

  /** It starts as bare floor. */
  constructor(
    private readonly visibility: Visibility,
    private readonly viewport: Viewport,
    private readonly style: SurfaceStyle,
  ) {
    this.values = new Float32Array(6 * viewport.width * viewport.height);
    this.ambient = toLinear(style.ambient);
    if (style.art) this.layArt(sampleArt(style.art, visibility, viewport));
    else this.layFloor();
  }

  /** Flags for each pixel: 1 if it responds to light exactly as its left neighbour does, 2 if as the one above. */
  get sameAsNeighbor(): Uint8Array {
    if (this.sameFlags) return this.sameFlags;
    const { values, floorOffsets, faces } = this;
    const { width } = this.viewport;
    const areAlike = (a: number, b: number) => {
      for (let part = 0; part < 6; part++) if (values[6 * a + part] !== values[6 * b + part]) return false;
      if (faces && faces[a] !== faces[b]) return false;
      return (
        !floorOffsets ||
        (floorOffsets[2 * a] | floorOffsets[2 * a + 1] | floorOffsets[2 * b] | floorOffsets[2 * b + 1]) === 0
      );
    };
    const sameFlags = (this.sameFlags = new Uint8Array(values.length / 6));
    for (let pixel = width; pixel < sameFlags.length && !this.style.art; pixel++) {
      sameFlags[pixel] =
        Number(pixel % width > 0 && areAlike(pixel, pixel - 1)) + 2 * Number(areAlike(pixel, pixel - width));
    }
    return sameFlags;
  }

  /** Each pixel's colour when it is remembered but out of sight. */
  get remembered(): Int32Array {
    if (this.dim) return this.dim;
    const { values } = this;
    const [red, green, blue] = DIM_LIGHT.map((light) => light * (this.style.art ? DIM_ON_ART : 1));
    const dim = (this.dim = new Int32Array(values.length / 6));
    for (let pixel = 0, at = 3; pixel < dim.length; pixel++, at += 6) {
      dim[pixel] = toneColor(red * values[at], green * values[at + 1], blue * values[at + 2]);
    }
    return dim;
  }

  /** Draws the `lines` and `crates` near this patch. `radius` is half the width of a wall's line, in pixels. */
  addWalls(lines: DrawnLines, radius: number, crates: Crate[]): void {
    const { visibility, viewport, values, ambient } = this;
    const { theme, art } = this.style;
    const { width, height, scale } = viewport;
    if (!visibility.cells.grid && DRAWN_KINDS.every((kind) => lines[kind].length === 0)) return;
    // A face can be lit by a floor pixel outside the patch, so work on a padded viewport.
    const padding = maxFaceDepth(scale, radius);
    const wider = {
      scale,
      width: width + 2 * padding,
      height: height + 2 * padding,
      offsetX: viewport.offsetX + padding,
      offsetY: viewport.offsetY + padding,
    };
    const isSnapped = !art && snapsToPixels(radius);
    const drawn = { ...lines };
    if (isSnapped) for (const kind of DRAWN_KINDS) drawn[kind] = snapEnds(lines[kind], scale, visibility);
    const covers = coverWalls(visibility, drawn, wider, radius, crates, isSnapped);
    const { solids, walls, doors, secrets, seeThrough, litFrom, faceAt, gainAt } = covers;
    const faces = (this.faces = art ? undefined : new Float32Array(width * height));
    this.tint = isSnapped ? 0.35 : 0.9;
    const thinWall = Math.max(...ambient) > BRIGHT_AMBIENT ? theme.wall : theme.wallEdge;
    const floorOffsets = (this.floorOffsets = new Int8Array(2 * width * height));
    // Draw a wall on the map's edge at its full width, but not a wall beyond the edge, as in a cropped map.
    const rim = radius + 1;
    const rimmed = { ...wider, offsetX: wider.offsetX - rim, offsetY: wider.offsetY - rim };
    const withRim = { width: visibility.width + (2 * rim) / scale, height: visibility.height + (2 * rim) / scale };

    for (let y = 0, pixel = 0; y < height; y++) {
      for (let x = 0, at = (y + padding) * wider.width + padding; x < width; x++, at++, pixel++) {
        const [solid, line, door, thin] = [solids[at], walls[at], doors[at], seeThrough[at]];
        const gain = gainAt(at);
        for (let part = 3; part < 6 && gain !== 1; part++) values[6 * pixel + part] *= gain;
        if (solid + line + door + thin === 0) continue;
        if (!(line === 0 ? isOnMap(wider, visibility, at) : isOnMap(rimmed, withRim, at))) continue;
        floorOffsets[2 * pixel] = (litFrom[at] % wider.width) - padding - x;
        floorOffsets[2 * pixel + 1] = Math.floor(litFrom[at] / wider.width) - padding - y;
        const face = faceAt(at);
        const wall = Math.max(line, solid && MIN_WALL_COVERAGE + (1 - MIN_WALL_COVERAGE) * solid);
        if (!faces) {
          for (let gloss = 6 * pixel + 3; gloss < 6 * pixel + 6; gloss++) {
            values[gloss] *= 1 - solid * (1 - theme.faceGloss * face * Math.sqrt(face));
          }
          this.coverWithDoor(pixel, theme.secret, secrets[at]);
        } else {
          this.cover(pixel, theme.seeThrough, theme.floorGloss / 2, thin);
          const isThin = isSnapped || line > solid;
          this.cover(pixel, blend(theme.wall, isThin ? thinWall : theme.wallEdge, face), 0, wall);
          // Snapped dots merge, and at full strength would be bolder than a door.
          this.cover(pixel, theme.secret, 0, secrets[at] * (isSnapped ? 0.4 : 1));
          const glow = theme.wallGlow * (isThin ? 1 : RIM_GLOW);
          faces[pixel] = glow * face * face * wall * (1 - Math.max(door, secrets[at]));
        }
        this.coverWithDoor(pixel, theme.door, door);
      }
    }
  }

  /** Blends a colour and a reflectance into a pixel, with coverage `share`. */
  private cover(pixel: number, color: number, gloss: number, share: number): void {
    if (share === 0) return;
    const { values, ambient } = this;
    for (let channel = 0, at = 6 * pixel; channel < 3; channel++, at++) {
      const own = LINEAR[(color >> (16 - 8 * channel)) & 255];
      values[at] += share * (own + gloss * ambient[channel] - values[at]);
      values[at + 3] += share * (gloss - values[at + 3]);
    }
  }

  /** A door is lit in the same way as art. On the plain floor it is also visible in the dark, like the walls. */
  private coverWithDoor(pixel: number, color: number, share: number): void {
    if (share === 0) return;
    const { values, ambient } = this;
    const { art } = this.style;
    toLinear(color).forEach((own, channel) => {
      const at = 6 * pixel + channel;
      values[at] += share * (untone(own * Math.max(ambient[channel], art ? 0 : UNLIT_DOOR)) - values[at]);
      values[at + 3] += share * (ART_GLOSS * own - values[at + 3]);
    });
  }

  private layFloor(): void {
    const { values, ambient, visibility, viewport } = this;
    const { width, height, scale } = viewport;
    const { theme, hasTiles } = this.style;
    const own = toLinear(theme.floor);
    const oddGloss = hasTiles && scale >= 4 ? theme.tileGloss : theme.floorGloss;
    for (let y = 0; y < height; y++) {
      const down = mapY(viewport, y + 0.5);
      for (let x = 0; x < width && down >= 0 && down <= visibility.height; x++) {
        const across = mapX(viewport, x + 0.5);
        if (across < 0 || across > visibility.width) continue;
        const gloss = (across ^ down) & 1 ? oddGloss : theme.floorGloss;
        for (let channel = 0, at = 6 * (y * width + x); channel < 3; channel++, at++) {
          values[at] = own[channel] + gloss * ambient[channel];
          values[at + 3] = gloss;
        }
      }
    }
  }

  /** Under white ambient light, art is shown unchanged. */
  private layArt(art: Float32Array): void {
    const { values, ambient } = this;
    for (let from = 0, to = 0; from < art.length; to += 3) {
      for (let channel = 0; channel < 3; channel++, from++, to++) {
        values[to] = untone(art[from] * ambient[channel]);
        values[to + 3] = ART_GLOSS * art[from];
      }
    }
  }
}

import type { Illumination } from '../light/index.js';
import type { Viewport } from '../raster/index.js';
import type { Visibility } from '../visibility/index.js';
import { CrateFaces } from './crate-faces.js';
import { FaceScanner, type Face } from './faces.js';
import { FanList } from './triangles-list.js';

/**
 * Quads that extend the floor's light into solid cells and crates. They cover the pixels that `drawLightMap` lights.
 *
 *   vertex:  x  y  sourceX  sourceY  depth
 */
export class FaceQuads {
  readonly list = new FanList(5);
  private readonly scanner = new FaceScanner((face) => this.addFace(face));
  private readonly crates: CrateFaces;

  constructor(
    private readonly visibility: Visibility,
    private readonly view: Viewport,
  ) {
    this.crates = new CrateFaces(visibility, this.list);
  }

  update(lights: Illumination['lights'], fog: Illumination['fog']): void {
    this.list.clear();
    this.scanner.scan(this.visibility, this.view, fog?.explored.lines);
    this.crates.add(this.view, lights, fog);
  }

  private addFace(face: Readonly<Face>): void {
    const { near, far, depth } = face;
    this.addQuad(face, near, far, face.first, face.last, 0);
    if (face.extendsBefore) this.addQuad(face, near, near - depth, near, near, depth);
    if (face.extendsAfter) this.addQuad(face, far, far + depth, far - 1, far - 1, depth);
  }

  /** The quad samples light from pixels `first` to `last`. In a corner it also fades along the face, to `endDepth`. */
  private addQuad(face: Readonly<Face>, from: number, to: number, first: number, last: number, endDepth: number): void {
    const { list } = this;
    const { inward, front, depth } = face;
    const axis = face.isHorizontal ? 0 : 1;
    const start = list.addFan(4);
    const { vertices } = list;
    for (let corner = 0, at = start; corner < 4; corner++, at += list.stride) {
      const isEnd = corner === 1 || corner === 2;
      const deep = corner < 2 ? 0 : depth;
      vertices[at + axis] = isEnd ? to : from;
      vertices[at + 1 - axis] = front + 0.5 + inward * (deep + 0.5);
      vertices[at + 2 + axis] = isEnd ? last + 1 - INSET : first + INSET;
      vertices[at + 3 - axis] = front + 0.5;
      // The depth is 0 at the centre of the face's first pixel.
      vertices[at + 4] = (Math.max(deep, isEnd ? endDepth : 0) - 0.5) / depth;
    }
  }
}

/** In pixels. Keeps a quad from sampling the pixels beyond its ends. */
const INSET = 1 / 16;

import { Camera } from '../../dist/index.js';

/** The browser stretches the picture over the stage, so that a large window costs no more than a small one. */
const MAX_PIXELS = 240_000;
const MAX_ZOOM = 256;

/** The picture, the sharp overlay above it, and the camera of both. Its own pixels are those of CSS. */
export class Stage {
  #map;
  /** Relative to the whole map. The camera rounds its scale, which would lose the small steps of a pinch. */
  #zoom = 1;

  constructor(picture, overlay) {
    Object.assign(this, { picture, overlay });
  }

  /** Shows a whole map. */
  fit(map) {
    this.#map = map;
    this.#zoom = 1;
    this.resize();
  }

  /** Takes the stage's present size, and keeps the zoom and the middle of the view. */
  resize() {
    const { overlay } = this;
    const middle = this.camera && this.middle;
    const [width, height] = [overlay.clientWidth || 1, overlay.clientHeight || 1];
    this.density = Math.min(devicePixelRatio, Math.sqrt(MAX_PIXELS / (width * height)));
    const size = { width: Math.ceil(width * this.density), height: Math.ceil(height * this.density) };
    Object.assign(overlay, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.image = new ImageData(size.width, size.height);
    this.camera = new Camera(this.#map, size);
    if (this.#zoom === 1) return;
    this.zoom(1, middle);
    this.drag(middle, this.middle);
  }

  get middle() {
    return this.camera.toMap({ x: this.image.width / 2, y: this.image.height / 2 });
  }

  show(image) {
    const { picture } = this;
    const { width, height } = image;
    if (picture.width !== width || picture.height !== height) Object.assign(picture, { width, height });
    picture.getContext('2d').putImageData(image, 0, 0);
  }

  /** The length of a CSS pixel on the map. */
  get pixel() {
    return this.density / this.camera.scale;
  }

  pointOf({ offsetX, offsetY }) {
    return this.camera.toMap({ x: offsetX * this.density, y: offsetY * this.density });
  }

  zoom(factor, point) {
    const { camera } = this;
    this.#zoom = Math.max(1, Math.min(MAX_ZOOM, this.#zoom * factor));
    if (this.#zoom === 1) camera.showAll();
    else camera.zoom((this.#zoom * Camera.fit(this.#map, camera.size)) / camera.scale, camera.toPixel(point));
  }

  /** Pans so that the map point `from` shows where `to` does now. */
  drag(from, to) {
    const { camera } = this;
    camera.pan((from.x - to.x) * camera.scale, (from.y - to.y) * camera.scale);
  }

  /** Clears the overlay, and returns its context for drawing in map units. */
  clearOverlay() {
    const { overlay, camera } = this;
    const context = overlay.getContext('2d');
    const [across, down] = [overlay.width / camera.size.width, overlay.height / camera.size.height];
    context.reset();
    context.scale(across, down);
    context.transform(camera.scale, 0, 0, camera.scale, camera.offsetX, camera.offsetY);
    return context;
  }
}

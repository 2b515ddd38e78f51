import { Camera } from '../../dist/index.js';

/** The browser stretches the picture over the stage, so that a large window costs no more than a small one. */
const MOST_PIXELS = 240_000;

/** The picture, the sharp overlay above it, and the camera of both. Its own pixels are those of CSS. */
export class Stage {
  constructor(picture, overlay) {
    Object.assign(this, { picture, overlay });
  }

  /** Shows a whole map, at the stage's present size. */
  fit(map) {
    const { overlay } = this;
    const [width, height] = [overlay.clientWidth || 1, overlay.clientHeight || 1];
    this.density = Math.min(devicePixelRatio, Math.sqrt(MOST_PIXELS / (width * height)));
    const size = { width: Math.ceil(width * this.density), height: Math.ceil(height * this.density) };
    Object.assign(overlay, { width: width * devicePixelRatio, height: height * devicePixelRatio });
    this.image = new ImageData(size.width, size.height);
    this.camera = new Camera(map, size);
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
    this.camera.zoom(factor, this.camera.toPixel(point));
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

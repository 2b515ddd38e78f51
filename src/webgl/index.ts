import type { LightTriangles, Size } from '../index.js';
import { Pass } from './pass.js';
import { COPY, FACE, FILL, LIGHT } from './shaders.js';
import { withCleanState } from './state.js';
import { Targets } from './targets.js';

export interface PaintOptions {
  /** Multiplies the existing colours by the light, and keeps their alpha. By default the light replaces them. */
  multiply?: boolean;
  /** The size passed to `triangles`, if it differs from the destination's. The light is stretched to fit. */
  size?: Size;
}

type Passes = Record<'light' | 'fill' | 'face' | 'copy', Pass>;

/**
 * Draws `lighting.triangles()` with your WebGL2 context, and restores the context's state afterwards. It needs
 * `EXT_color_buffer_float`, which it enables.
 */
export class LightPainter {
  private readonly gl: WebGL2RenderingContext;
  private passes: Passes | undefined;
  private targets: Targets | undefined;
  private isDisposed = false;

  constructor(gl: WebGL2RenderingContext) {
    if (typeof gl?.texStorage2D !== 'function') {
      throw new Error("LightPainter needs a context from getContext('webgl2'). Without one, use drawLightMap.");
    }
    this.gl = gl;
    enableFloatTargets(gl);
    gl.canvas.addEventListener('webglcontextlost', this.onContextLost);
  }

  /**
   * Fills the canvas or, if a framebuffer is bound, its viewport. The size may change between calls. It does nothing
   * while the context is lost.
   */
  draw(triangles: LightTriangles, { multiply = false, size }: PaintOptions = {}): void {
    const { gl } = this;
    if (this.isDisposed) throw new Error('This LightPainter is disposed. Make a new one.');
    if (!triangles?.lights?.vertices) throw new Error('Give draw the result of lighting.triangles().');
    if (size && ![size.width, size.height].every((side) => Number.isInteger(side) && side >= 0)) {
      throw new Error('Give size a width and a height in whole pixels.');
    }
    withCleanState(gl, ({ framebuffer, viewport }) => {
      const area: typeof viewport = framebuffer ? viewport : [0, 0, gl.drawingBufferWidth, gl.drawingBufferHeight];
      const { width, height } = size ?? { width: area[2], height: area[3] };
      if (width === 0 || height === 0) return;
      const passes = (this.passes ??= createPasses(gl));
      if (this.targets?.width !== width || this.targets.height !== height) {
        this.targets?.dispose();
        this.targets = new Targets(gl, width, height);
      }
      const { targets } = this;
      gl.viewport(0, 0, width, height);
      drawLinearLight(gl, passes, targets, triangles);
      encodeWithFaces(gl, passes, targets, triangles);

      gl.bindFramebuffer(gl.FRAMEBUFFER, framebuffer);
      gl.viewport(...area);
      gl.blendEquation(gl.FUNC_ADD);
      if (multiply) gl.blendFuncSeparate(gl.DST_COLOR, gl.ZERO, gl.ZERO, gl.ONE);
      else gl.disable(gl.BLEND);
      gl.bindTexture(gl.TEXTURE_2D, targets.srgb.texture);
      passes.copy.draw(targets.whole, targets);
    });
  }

  /** Frees the painter's GPU resources. */
  dispose(): void {
    this.gl.canvas.removeEventListener('webglcontextlost', this.onContextLost);
    if (this.passes) for (const pass of Object.values(this.passes)) pass.dispose();
    this.targets?.dispose();
    this.passes = this.targets = undefined;
    this.isDisposed = true;
  }

  private readonly onContextLost = (event: Event): void => {
    // Otherwise the browser never restores the context.
    event.preventDefault();
    this.passes = this.targets = undefined;
  };
}

function enableFloatTargets(gl: WebGL2RenderingContext): void {
  if (!gl.getExtension('EXT_color_buffer_float') && !gl.isContextLost()) {
    throw new Error('LightPainter needs EXT_color_buffer_float, which this GPU lacks. Use drawLightMap.');
  }
}

function createPasses(gl: WebGL2RenderingContext): Passes {
  // A restored context has lost its extensions too.
  enableFloatTargets(gl);
  return { light: new Pass(gl, LIGHT), fill: new Pass(gl, FILL), face: new Pass(gl, FACE), copy: new Pass(gl, COPY) };
}

/** Steps 1 to 3 of the method described on `LightTriangles`. The result is resolved into `targets.linear`. */
function drawLinearLight(gl: WebGL2RenderingContext, passes: Passes, targets: Targets, frame: LightTriangles): void {
  const { ambient, hasFog, sight, remembered } = frame;
  gl.bindFramebuffer(gl.FRAMEBUFFER, targets.multisampled);
  gl.clearBufferfv(gl.COLOR, 0, hasFog ? [0, 0, 0, 1] : [...ambient, 1]);
  if (hasFog) {
    // Mask with the depth buffer (1 in sight, 0 elsewhere), because a stencil has far more state to restore.
    gl.clearBufferfv(gl.DEPTH, 0, [0]);
    gl.enable(gl.DEPTH_TEST);
    gl.depthRange(1, 1);
    gl.depthFunc(gl.ALWAYS);
    passes.fill.draw(sight, targets, ambient);
    gl.depthFunc(gl.EQUAL);
  }
  gl.enable(gl.BLEND);
  gl.blendEquation(gl.FUNC_ADD);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_COLOR);
  passes.light.draw(frame.lights, targets, frame.leastLight);
  gl.disable(gl.DEPTH_TEST);
  gl.blendEquation(gl.MAX);
  passes.fill.draw(sight, targets, remembered);
  passes.fill.draw(frame.explored, targets, remembered);

  const { width, height } = targets;
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, targets.linear.framebuffer);
  gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
}

/** Step 4: encodes the light into `targets.srgb`, and draws the wall faces over it. */
function encodeWithFaces(gl: WebGL2RenderingContext, passes: Passes, targets: Targets, frame: LightTriangles): void {
  gl.bindFramebuffer(gl.FRAMEBUFFER, targets.srgb.framebuffer);
  gl.bindTexture(gl.TEXTURE_2D, targets.linear.texture);
  gl.disable(gl.BLEND);
  passes.face.draw(targets.whole, targets);
  gl.enable(gl.BLEND);
  gl.blendEquation(gl.MAX);
  passes.face.draw(frame.faces, targets);
}

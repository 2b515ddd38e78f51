import type { TriangleList } from '../index.js';

const MAX_SAMPLES = 4;

interface TextureTarget {
  framebuffer: WebGLFramebuffer;
  texture: WebGLTexture;
}

/** The framebuffers that a light map of one size passes through: `multisampled`, `linear`, then `srgb`. */
export class Targets {
  readonly multisampled: WebGLFramebuffer;
  readonly linear: TextureTarget;
  readonly srgb: TextureTarget;
  /** A full-screen triangle, in the vertex layout of a face: its source is its own position, and its depth is 0. */
  readonly whole: TriangleList;
  private readonly renderbuffers: WebGLRenderbuffer[];

  constructor(
    private readonly gl: WebGL2RenderingContext,
    readonly width: number,
    readonly height: number,
  ) {
    this.linear = this.textureTarget(gl.RGBA16F);
    this.srgb = this.textureTarget(gl.RGBA8);
    this.multisampled = gl.createFramebuffer();
    gl.bindFramebuffer(gl.FRAMEBUFFER, this.multisampled);
    const counts = gl.getInternalformatParameter(gl.RENDERBUFFER, gl.RGBA16F, gl.SAMPLES) as Int32Array | null;
    const samples = Math.min(MAX_SAMPLES, counts?.[0] ?? 0);
    this.renderbuffers = [
      this.attachRenderbuffer(gl.COLOR_ATTACHMENT0, gl.RGBA16F, samples),
      this.attachRenderbuffer(gl.DEPTH_ATTACHMENT, gl.DEPTH_COMPONENT16, samples),
    ];
    const corner = (x: number, y: number) => [x, y, x, y, 0];
    const vertices = new Float32Array([...corner(0, 0), ...corner(2 * width, 0), ...corner(0, 2 * height)]);
    this.whole = { stride: 5, vertices, vertexCount: 3, indices: new Uint32Array([0, 1, 2]), indexCount: 3 };
  }

  dispose(): void {
    const { gl } = this;
    gl.deleteFramebuffer(this.multisampled);
    for (const renderbuffer of this.renderbuffers) gl.deleteRenderbuffer(renderbuffer);
    for (const { framebuffer, texture } of [this.linear, this.srgb]) {
      gl.deleteFramebuffer(framebuffer);
      gl.deleteTexture(texture);
    }
  }

  private attachRenderbuffer(attachment: GLenum, format: GLenum, samples: number): WebGLRenderbuffer {
    const { gl } = this;
    const renderbuffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, samples, format, this.width, this.height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, renderbuffer);
    return renderbuffer;
  }

  private textureTarget(format: GLenum): TextureTarget {
    const { gl } = this;
    const target = { framebuffer: gl.createFramebuffer(), texture: gl.createTexture() };
    gl.bindTexture(gl.TEXTURE_2D, target.texture);
    gl.texStorage2D(gl.TEXTURE_2D, 1, format, this.width, this.height);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_S, gl.CLAMP_TO_EDGE);
    gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_WRAP_T, gl.CLAMP_TO_EDGE);
    gl.bindFramebuffer(gl.FRAMEBUFFER, target.framebuffer);
    gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, target.texture, 0);
    return target;
  }
}

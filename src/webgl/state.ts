const CAPABILITIES = [
  'BLEND',
  'CULL_FACE',
  'DEPTH_TEST',
  'DITHER',
  'POLYGON_OFFSET_FILL',
  'RASTERIZER_DISCARD',
  'SAMPLE_ALPHA_TO_COVERAGE',
  'SAMPLE_COVERAGE',
  'SCISSOR_TEST',
  'STENCIL_TEST',
] as const;

type Four<T> = [T, T, T, T];

/** The caller's framebuffer and viewport. */
export interface Destination {
  framebuffer: WebGLFramebuffer | null;
  viewport: Four<number>;
}

/**
 * Runs `paint` with every capability disabled, colour and depth writes enabled, and texture unit 0 active with no
 * sampler. Then it restores the caller's state. `paint` must change only the state that is saved here.
 */
export function withCleanState(gl: WebGL2RenderingContext, paint: (destination: Destination) => void): void {
  const get = <T = number>(name: GLenum) => gl.getParameter(name) as T;
  const enabled = CAPABILITIES.map((name) => gl.isEnabled(gl[name]));
  const framebuffer = get<WebGLFramebuffer | null>(gl.DRAW_FRAMEBUFFER_BINDING);
  const readFramebuffer = get<WebGLFramebuffer | null>(gl.READ_FRAMEBUFFER_BINDING);
  const renderbuffer = get<WebGLRenderbuffer | null>(gl.RENDERBUFFER_BINDING);
  const program = get<WebGLProgram | null>(gl.CURRENT_PROGRAM);
  const vertexArray = get<WebGLVertexArrayObject | null>(gl.VERTEX_ARRAY_BINDING);
  const buffer = get<WebGLBuffer | null>(gl.ARRAY_BUFFER_BINDING);
  const viewport = get<Four<number>>(gl.VIEWPORT);
  const colorMask = get<Four<boolean>>(gl.COLOR_WRITEMASK);
  const depthMask = get<boolean>(gl.DEPTH_WRITEMASK);
  const depthFunc = get(gl.DEPTH_FUNC);
  const depthRange = get<[number, number]>(gl.DEPTH_RANGE);
  const equations = [get(gl.BLEND_EQUATION_RGB), get(gl.BLEND_EQUATION_ALPHA)] as const;
  const colorFactors = [get(gl.BLEND_SRC_RGB), get(gl.BLEND_DST_RGB)] as const;
  const alphaFactors = [get(gl.BLEND_SRC_ALPHA), get(gl.BLEND_DST_ALPHA)] as const;
  const unit = get(gl.ACTIVE_TEXTURE);
  gl.activeTexture(gl.TEXTURE0);
  const texture = get<WebGLTexture | null>(gl.TEXTURE_BINDING_2D);
  const sampler = get<WebGLSampler | null>(gl.SAMPLER_BINDING);
  if (gl.isContextLost()) return;

  for (const name of CAPABILITIES) gl.disable(gl[name]);
  gl.colorMask(true, true, true, true);
  gl.depthMask(true);
  gl.bindSampler(0, null);
  try {
    paint({ framebuffer, viewport });
  } finally {
    CAPABILITIES.forEach((name, at) => (enabled[at] ? gl.enable(gl[name]) : gl.disable(gl[name])));
    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
    gl.bindFramebuffer(gl.READ_FRAMEBUFFER, readFramebuffer);
    gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
    gl.useProgram(program);
    gl.bindVertexArray(vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, buffer);
    gl.viewport(...viewport);
    gl.colorMask(...colorMask);
    gl.depthMask(depthMask);
    gl.depthFunc(depthFunc);
    gl.depthRange(...depthRange);
    gl.blendEquationSeparate(...equations);
    gl.blendFuncSeparate(...colorFactors, ...alphaFactors);
    gl.bindTexture(gl.TEXTURE_2D, texture);
    gl.bindSampler(0, sampler);
    gl.activeTexture(unit);
  }
}

// Draws `lighting.triangles()` with WebGL2. webgl.html uses it, and docs/library.md explains the passes.

// Every list is drawn with this. What `a`, `b` and `c` hold depends on the list.
const VERTEX = `
  layout(location = 0) in vec2 position;
  layout(location = 1) in vec2 inA;
  layout(location = 2) in vec3 inB;
  layout(location = 3) in vec2 inC;
  uniform vec2 size;
  centroid out vec2 a; // Or a thin triangle would be shaded from a point far outside it, and sparkle.
  out vec3 b;
  out vec2 c;
  void main() {
    a = inA, b = inB, c = inC;
    gl_Position = vec4((2.0 * position / size - 1.0) * vec2(1, -1), 0, 1);
  }`;

const LIGHT = `
  uniform float leastLight;
  void main() {
    float squared = dot(a, a), share = min(squared * c.y, 1.0);
    float brightness = (1.0 - share) * (1.0 - share) * (1.0 + share) * (leastLight + 4.2 / (1.0 + squared * c.x));
    pixel = vec4(1.0 - exp(-b * brightness), 1);
  }`;

const FLAT = `
  uniform vec3 color;
  void main() { pixel = vec4(color, 1); }`;

const FACE = `
  uniform sampler2D picture;
  void main() {
    vec3 light = texelFetch(picture, ivec2(a.x, float(textureSize(picture, 0).y) - a.y), 0).rgb;
    vec3 srgb = mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
    pixel = vec4(srgb * pow(clamp(1.0 - b.x, 0.0, 1.0), 0.4), 1);
  }`;

/** Returns a function that draws a frame's triangles on a canvas, whose size must stay as it is. */
export function lightPainter(canvas) {
  const { width, height } = canvas;
  const gl = canvas.getContext('webgl2', { alpha: false, antialias: false });
  if (!gl?.getExtension('EXT_color_buffer_float')) throw new Error('This needs WebGL2 with float colour buffers.');
  const light = pass(gl, LIGHT, [2, 2, 3, 2], 'leastLight');
  const flat = pass(gl, FLAT, [2], 'color');
  const face = pass(gl, FACE, [2, 2, 1]);
  const { smooth, resolved } = targets(gl, width, height);
  // A face of no depth over the whole canvas copies the picture to it.
  const whole = {
    stride: 5,
    vertices: new Float32Array([0, 0, 0, 0, 0, 2 * width, 0, 2 * width, 0, 0, 0, 2 * height, 0, 2 * height, 0]),
    vertexCount: 3,
    indices: new Uint32Array([0, 1, 2]),
    indexCount: 3,
  };
  const black = new Float32Array(3);
  const fill = (list, color) => (gl.uniform3fv(flat.use(), color), flat.draw(list));
  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, gl.createBuffer());
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_COLOR);

  return ({ lights, faces, ambient, leastLight, hasFog, sight, explored, remembered }) => {
    gl.bindFramebuffer(gl.FRAMEBUFFER, smooth);
    const base = hasFog ? black : ambient;
    gl.clearColor(base[0], base[1], base[2], 1);
    gl.clear(gl.COLOR_BUFFER_BIT | gl.STENCIL_BUFFER_BIT);
    gl.enable(gl.BLEND);
    gl.blendEquation(gl.MAX);
    if (hasFog) {
      gl.enable(gl.STENCIL_TEST);
      gl.stencilOp(gl.KEEP, gl.KEEP, gl.REPLACE);
      gl.stencilFunc(gl.ALWAYS, 1, 1);
      fill(sight, ambient);
      gl.stencilFunc(gl.EQUAL, 1, 1);
    }
    gl.blendEquation(gl.FUNC_ADD);
    gl.uniform1f(light.use(), leastLight);
    light.draw(lights);
    gl.disable(gl.STENCIL_TEST);
    gl.blendEquation(gl.MAX);
    fill(sight, remembered);
    fill(explored, remembered);

    gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, resolved);
    gl.blitFramebuffer(0, 0, width, height, 0, 0, width, height, gl.COLOR_BUFFER_BIT, gl.NEAREST);
    gl.bindFramebuffer(gl.FRAMEBUFFER, null);
    face.use();
    gl.disable(gl.BLEND);
    face.draw(whole);
    gl.enable(gl.BLEND);
    face.draw(faces);
  };
}

/** A program, and how many numbers each of its attributes has. `use` returns the location of its uniform. */
function pass(gl, fragment, layout, uniform = '') {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, `centroid in vec2 a; in vec3 b; in vec2 c; out vec4 pixel; ${fragment}`],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float; ${source}`);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS)) throw new Error(gl.getProgramInfoLog(program));
  gl.useProgram(program);
  gl.uniform2f(gl.getUniformLocation(program, 'size'), gl.canvas.width, gl.canvas.height);
  const location = gl.getUniformLocation(program, uniform);
  return {
    use: () => (gl.useProgram(program), location),
    draw({ stride, vertices, vertexCount, indices, indexCount }) {
      if (indexCount === 0) return;
      gl.bufferData(gl.ARRAY_BUFFER, vertices, gl.STREAM_DRAW, 0, vertexCount * stride);
      gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, indices, gl.STREAM_DRAW, 0, indexCount);
      for (let index = 0, offset = 0; index < layout.length; offset += layout[index++]) {
        gl.enableVertexAttribArray(index);
        gl.vertexAttribPointer(index, layout[index], gl.FLOAT, false, 4 * stride, 4 * offset);
      }
      gl.drawElements(gl.TRIANGLES, indexCount, gl.UNSIGNED_INT, 0);
      for (let index = 1; index < layout.length; index++) gl.disableVertexAttribArray(index);
    },
  };
}

/** A multisampled target in linear light, and the texture that it is resolved into, which is left bound. */
function targets(gl, width, height) {
  const [smooth, resolved, texture] = [gl.createFramebuffer(), gl.createFramebuffer(), gl.createTexture()];
  gl.bindFramebuffer(gl.FRAMEBUFFER, smooth);
  for (const [format, attachment] of [
    [gl.RGBA16F, gl.COLOR_ATTACHMENT0],
    [gl.DEPTH24_STENCIL8, gl.DEPTH_STENCIL_ATTACHMENT],
  ]) {
    const buffer = gl.createRenderbuffer();
    gl.bindRenderbuffer(gl.RENDERBUFFER, buffer);
    gl.renderbufferStorageMultisample(gl.RENDERBUFFER, 4, format, width, height);
    gl.framebufferRenderbuffer(gl.FRAMEBUFFER, attachment, gl.RENDERBUFFER, buffer);
  }
  gl.bindTexture(gl.TEXTURE_2D, texture);
  gl.texStorage2D(gl.TEXTURE_2D, 1, gl.RGBA16F, width, height);
  gl.bindFramebuffer(gl.FRAMEBUFFER, resolved);
  gl.framebufferTexture2D(gl.FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.TEXTURE_2D, texture, 0);
  return { smooth, resolved };
}

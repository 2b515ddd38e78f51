// A sprite batch, which stands in for a game engine. It sets its WebGL state once, since LightPainter changes none.
import { SHEET, SPRITE_PIXELS } from './art.js';

const VERTEX = `#version 300 es
  layout(location = 0) in vec4 place; // x, y, size, angle
  layout(location = 1) in float sprite;
  uniform vec4 projection;
  out vec3 texel;
  void main() {
    texel = vec3(gl_VertexID & 1, gl_VertexID >> 1, sprite);
    vec2 corner = mat2(cos(place.w), sin(place.w), -sin(place.w), cos(place.w)) * (texel.xy - 0.5);
    gl_Position = vec4((place.xy + place.z * corner) * projection.xy + projection.zw, 0, 1);
  }`;

const FRAGMENT = `#version 300 es
  precision mediump float;
  uniform mediump sampler2DArray sheet;
  in vec3 texel;
  out vec4 pixel;
  void main() { pixel = texture(sheet, texel); }`;

/** `add` queues a sprite, in map units, and `flush` draws the queue. */
export function spriteBatch(gl) {
  const program = gl.createProgram();
  for (const [type, source] of [
    [gl.VERTEX_SHADER, VERTEX],
    [gl.FRAGMENT_SHADER, FRAGMENT],
  ]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, source);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  const projection = gl.getUniformLocation(program, 'projection');

  gl.bindBuffer(gl.ARRAY_BUFFER, gl.createBuffer());
  [4, 1].forEach((length, index) => {
    gl.enableVertexAttribArray(index);
    gl.vertexAttribPointer(index, length, gl.FLOAT, false, 20, 16 * index);
    gl.vertexAttribDivisor(index, 1);
  });

  const [array, side] = [gl.TEXTURE_2D_ARRAY, SPRITE_PIXELS];
  gl.bindTexture(array, gl.createTexture());
  gl.pixelStorei(gl.UNPACK_PREMULTIPLY_ALPHA_WEBGL, true);
  gl.texImage3D(array, 0, gl.RGBA, side, side, SHEET.height / side, 0, gl.RGBA, gl.UNSIGNED_BYTE, SHEET);
  gl.texParameteri(array, gl.TEXTURE_MIN_FILTER, gl.LINEAR);
  for (const wrap of [gl.TEXTURE_WRAP_S, gl.TEXTURE_WRAP_T]) gl.texParameteri(array, wrap, gl.CLAMP_TO_EDGE);
  gl.enable(gl.BLEND);
  gl.blendFunc(gl.ONE, gl.ONE_MINUS_SRC_ALPHA);

  const queue = [];
  return {
    add: (sprite, x, y, size = 1, angle = 0) => queue.push(x, y, size, angle, sprite),
    flush({ scale, offsetX, offsetY }) {
      const { width, height } = gl.canvas;
      const [perX, perY] = [2 / width, -2 / height];
      gl.viewport(0, 0, width, height);
      gl.uniform4f(projection, scale * perX, scale * perY, offsetX * perX - 1, offsetY * perY + 1);
      gl.bufferData(gl.ARRAY_BUFFER, new Float32Array(queue), gl.STREAM_DRAW);
      gl.drawArraysInstanced(gl.TRIANGLE_STRIP, 0, 4, queue.length / 5);
      queue.length = 0;
    },
  };
}

import type { Size, TriangleList } from '../index.js';
import type { Shader } from './shaders.js';

const HEADER = '#version 300 es\nprecision highp float; uniform vec2 size;';

/** A shader program with its own buffers. It draws triangle lists whose positions are pixels from the top left. */
export class Pass {
  private readonly program: WebGLProgram;
  private readonly vertexArray: WebGLVertexArrayObject;
  private readonly vertices: WebGLBuffer;
  private readonly indices: WebGLBuffer;
  private readonly lengths: number[];
  private readonly size: WebGLUniformLocation | null;
  private readonly value: WebGLUniformLocation | null;

  constructor(
    private readonly gl: WebGL2RenderingContext,
    shader: Shader,
  ) {
    this.program = link(gl, shader);
    this.vertexArray = gl.createVertexArray();
    this.vertices = gl.createBuffer();
    this.indices = gl.createBuffer();
    this.lengths = [2, ...Object.values(shader.inputs)];
    this.size = gl.getUniformLocation(this.program, 'size');
    this.value = gl.getUniformLocation(this.program, 'value');
  }

  draw(list: TriangleList, { width, height }: Size, value?: number | Float32Array): void {
    const { gl, lengths } = this;
    if (list.indexCount === 0) return;
    gl.useProgram(this.program);
    gl.uniform2f(this.size, width, height);
    if (typeof value === 'number') gl.uniform1f(this.value, value);
    else if (value) gl.uniform3fv(this.value, value);
    gl.bindVertexArray(this.vertexArray);
    gl.bindBuffer(gl.ARRAY_BUFFER, this.vertices);
    gl.bindBuffer(gl.ELEMENT_ARRAY_BUFFER, this.indices);
    gl.bufferData(gl.ARRAY_BUFFER, list.vertices, gl.STREAM_DRAW, 0, list.vertexCount * list.stride);
    gl.bufferData(gl.ELEMENT_ARRAY_BUFFER, list.indices, gl.STREAM_DRAW, 0, list.indexCount);
    for (let index = 0, offset = 0; index < lengths.length; offset += lengths[index++]) {
      gl.enableVertexAttribArray(index);
      gl.vertexAttribPointer(index, lengths[index], gl.FLOAT, false, 4 * list.stride, 4 * offset);
    }
    gl.drawElements(gl.TRIANGLES, list.indexCount, gl.UNSIGNED_INT, 0);
  }

  dispose(): void {
    const { gl } = this;
    gl.deleteProgram(this.program);
    gl.deleteVertexArray(this.vertexArray);
    gl.deleteBuffer(this.vertices);
    gl.deleteBuffer(this.indices);
  }
}

/** Builds a program from a fragment shader and a generated vertex shader, which passes the attributes through. */
function link(gl: WebGL2RenderingContext, { inputs, source }: Shader): WebGLProgram {
  const each = (line: (name: string, type: string, location: number) => string) =>
    Object.entries(inputs)
      .map(([name, length], at) => line(name, length === 1 ? 'float' : `vec${length}`, at + 1))
      .join('\n');
  // Without `centroid`, a thin triangle is shaded from a point far outside it, and sparkles.
  const vertex = `
    layout(location = 0) in vec2 position;
    ${each((name, type, at) => `layout(location = ${at}) in ${type} in_${name}; centroid out ${type} ${name};`)}
    void main() {
      ${each((name) => `${name} = in_${name};`)}
      gl_Position = vec4((2.0 * position / size - 1.0) * vec2(1, -1), 0, 1);
    }`;
  const fragment = `${each((name, type) => `centroid in ${type} ${name};`)} out vec4 pixel; ${source}`;

  const program = gl.createProgram();
  const attach = (type: GLenum, text: string) => {
    const shader = gl.createShader(type);
    if (!shader) return;
    gl.shaderSource(shader, HEADER + text);
    gl.compileShader(shader);
    gl.attachShader(program, shader);
    gl.deleteShader(shader);
  };
  attach(gl.VERTEX_SHADER, vertex);
  attach(gl.FRAGMENT_SHADER, fragment);
  gl.linkProgram(program);
  if (!gl.getProgramParameter(program, gl.LINK_STATUS) && !gl.isContextLost()) {
    throw new Error(`LightPainter's shaders did not link: ${gl.getProgramInfoLog(program)}`);
  }
  return program;
}

/** A fragment shader that sets `pixel`, with the vertex attributes that it reads. */
export interface Shader {
  /** The name and length of each attribute that follows the position. */
  inputs: Record<string, 1 | 2 | 3>;
  /** GLSL code. It may declare one sampler, and one uniform named `value`, which `Pass.draw` sets. */
  source: string;
}

export const LIGHT: Shader = {
  inputs: { offset: 2, color: 3, perGlow: 1, perRange: 1 },
  source: `
    uniform float value;
    void main() {
      float squared = dot(offset, offset), share = min(squared * perRange, 1.0);
      float brightness = (1.0 - share) * (1.0 - share) * (1.0 + share) * (value + 4.2 / (1.0 + squared * perGlow));
      pixel = vec4(1.0 - exp(-color * brightness), 1);
    }`,
};

export const FILL: Shader = {
  inputs: {},
  source: `
    uniform vec3 value;
    void main() { pixel = vec4(value, 1); }`,
};

/** Encodes the linear light at `source` as sRGB, faded by the depth into a wall. */
export const FACE: Shader = {
  inputs: { source: 2, depth: 1 },
  source: `
    uniform sampler2D picture;
    void main() {
      vec3 light = texelFetch(picture, ivec2(source.x, size.y - source.y), 0).rgb;
      vec3 srgb = mix(12.92 * light, 1.055 * pow(light, vec3(1.0 / 2.4)) - 0.055, step(0.0031308, light));
      pixel = vec4(srgb * pow(clamp(1.0 - depth, 0.0, 1.0), 0.4), 1);
    }`,
};

export const COPY: Shader = {
  inputs: { source: 2 },
  source: `
    uniform sampler2D picture;
    void main() { pixel = texture(picture, vec2(source.x, size.y - source.y) / size); }`,
};

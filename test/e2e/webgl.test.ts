import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { sharedBrowser } from '../support/browser.js';
import { Pathfinder } from '../../dist/index.js';
import { Game } from '../../examples/webgl/game.js';
import { ROOT, has } from '../support/cli.js';

const openPage = sharedBrowser({ webgl: true });
const lamps = [
  { x: 6.3, y: 5.4, range: 9 },
  { x: 14.2, y: 4.5, range: 7, color: 0x68aeff, intensity: 2 },
  { x: 9.5, y: 7.5, color: 0xff7088, direction: 3.5, fov: 1, glow: 3 },
  { x: 5.5, y: 10.5, range: 4, shadows: false, steady: true, color: 0x80e898 },
];
const soft = { x: 5.6, y: 4.4, range: 9, softness: 0.6 };
const torch = { x: 13.5, y: 4.5, range: 8, torch: true };
const walk = [15.5, 12.5, 8.5].map((x) => ({ x, y: 5.3, range: 6 }));
const SCENES = {
  plain: { options: { lights: lamps, ambient: 0x202838 } },
  'soft, torch and plain': { options: { lights: [soft, torch, lamps[3]] } },
  'few colours': { options: { lights: lamps, color: '16' } },
  fog: { options: { lights: [...lamps, soft, torch], ambient: 0.2 }, walk },
  'unseen lights': { options: { lights: lamps, unseenLights: true }, walk },
};

/** Runs in the page. Gives the mean difference of a channel, and the share of channels that differ by over 12 of 255. */
async function compare({ options, walk = [] }) {
  const { Lighting, Visibility, parseMap, LightPainter } = window.modules;
  const lighting = new Lighting(new Visibility(parseMap(await (await fetch('playground.txt')).text())), options);
  for (const viewer of walk) Object.assign(lighting, { viewers: [viewer] }).explore();
  const [width, height, camera] = [480, 300, { scale: 24, offsetX: -13, offsetY: 7 }];
  const software = new ImageData(width, height);
  lighting.drawLightMap(software, camera);
  const canvas = new OffscreenCanvas(100, 350);
  const painter = new LightPainter(canvas.getContext('webgl2', { antialias: false }));
  // Nothing of an earlier size or frame may remain.
  painter.draw(lighting.triangles(canvas));
  Object.assign(canvas, { width, height });
  painter.draw(lighting.triangles(canvas));
  painter.draw(lighting.triangles(canvas, camera));
  const context = new OffscreenCanvas(width, height).getContext('2d');
  context.drawImage(canvas, 0, 0);
  const { data } = context.getImageData(0, 0, width, height);
  const colors = (rgba) => Array.from(rgba).filter((_, at) => at % 4 < 3);
  const [ours, theirs] = [colors(data), colors(software.data)];
  const mean = (of) => ours.reduce((sum, value, at) => sum + of(Math.abs(value - theirs[at]), value), 0) / ours.length;
  return { error: mean((gap) => gap), far: mean((gap) => gap > 12), brightness: mean((_, value) => value) };
}

/** Runs in the page. Gives a small foggy scene, a painter, and the pixels that it draws in a fresh context. */
function setUp() {
  const { Lighting, Visibility, parseMap, LightPainter } = window.modules;
  const hero = { x: 1.5, y: 1.5, range: 6 };
  const visibility = new Visibility(parseMap('######\n#....#\n#.#..#\n######'));
  const lighting = new Lighting(visibility, { lights: [hero], viewers: [hero], ambient: 0.1 });
  const canvas = Object.assign(document.createElement('canvas'), { width: 48, height: 32 });
  const gl = canvas.getContext('webgl2', { stencil: true });
  const painter = new LightPainter(gl);
  const draw = (options, by = painter) => by.draw(lighting.triangles(options?.size ?? canvas), options);
  const read = () => {
    const pixels = new Uint8Array(4 * 48 * 32);
    gl.readPixels(0, 0, 48, 32, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
    return [...pixels];
  };
  draw();
  return { gl, painter, draw, read, plain: read(), LightPainter };
}

/** Runs in the page. Draws with unusual state, into a framebuffer, and reads every parameter before and after. */
function drawInUsedContext() {
  const { gl, draw, read, plain, LightPainter } = window.setUp();
  const [framebuffer, renderbuffer, program] = [gl.createFramebuffer(), gl.createRenderbuffer(), gl.createProgram()];
  gl.bindFramebuffer(gl.DRAW_FRAMEBUFFER, framebuffer);
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, gl.createFramebuffer());
  gl.bindRenderbuffer(gl.RENDERBUFFER, renderbuffer);
  gl.renderbufferStorage(gl.RENDERBUFFER, gl.RGBA8, 64, 64);
  gl.framebufferRenderbuffer(gl.DRAW_FRAMEBUFFER, gl.COLOR_ATTACHMENT0, gl.RENDERBUFFER, renderbuffer);
  for (const type of [gl.VERTEX_SHADER, gl.FRAGMENT_SHADER]) {
    const shader = gl.createShader(type);
    gl.shaderSource(shader, 'void main() {}');
    gl.compileShader(shader);
    gl.attachShader(program, shader);
  }
  gl.linkProgram(program);
  gl.useProgram(program);
  gl.bindVertexArray(gl.createVertexArray());
  for (const kind of ['ARRAY', 'ELEMENT_ARRAY', 'PIXEL_UNPACK']) gl.bindBuffer(gl[`${kind}_BUFFER`], gl.createBuffer());
  gl.enableVertexAttribArray(1);
  gl.vertexAttribPointer(1, 3, gl.SHORT, true, 12, 2);
  gl.vertexAttribDivisor(1, 1);
  for (const unit of [0, 3]) {
    gl.activeTexture(gl.TEXTURE0 + unit);
    gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
    gl.bindSampler(unit, gl.createSampler());
  }
  const tests = ['DEPTH_TEST', 'STENCIL_TEST', 'SCISSOR_TEST', 'CULL_FACE', 'RASTERIZER_DISCARD', 'SAMPLE_COVERAGE'];
  for (const name of [...tests, 'BLEND', 'POLYGON_OFFSET_FILL', 'SAMPLE_ALPHA_TO_COVERAGE']) gl.enable(gl[name]);
  gl.viewport(0, 0, 48, 32);
  gl.scissor(1, 2, 3, 4);
  gl.cullFace(gl.FRONT_AND_BACK);
  gl.sampleCoverage(0.25, false);
  gl.colorMask(false, true, false, true);
  gl.clearColor(0.1, 0.2, 0.3, 0.4);
  gl.depthMask(false);
  gl.depthFunc(gl.NO_LOOP_PERIOD);
  gl.depthRange(0, 0);
  gl.blendEquationSeparate(gl.MIN, gl.FUNC_SUBTRACT);
  gl.blendFuncSeparate(gl.SRC_ALPHA, gl.DST_ALPHA, gl.DST_COLOR, gl.SRC_COLOR);

  const names = Object.keys(WebGL2RenderingContext).filter((name) => gl.getParameter(gl[name]) !== null);
  const attributes = Object.keys(WebGL2RenderingContext).filter((name) => name.startsWith('VERTEX_ATTRIB_ARRAY_'));
  while (gl.getError());
  const objects = [];
  const comparable = (value) => {
    if (ArrayBuffer.isView(value) || Array.isArray(value)) return [...value];
    return value instanceof Object ? `object ${objects.indexOf(objects[objects.push(value) - 1])}` : value;
  };
  const snapshot = () => {
    const state = Object.fromEntries(names.map((name) => [name, comparable(gl.getParameter(gl[name]))]));
    for (const name of attributes.filter((name) => !name.endsWith('POINTER'))) {
      state[name] = [0, 1, 2].map((index) => comparable(gl.getVertexAttrib(index, gl[name])));
    }
    gl.activeTexture(gl.TEXTURE0);
    state.unit0 = [gl.TEXTURE_BINDING_2D, gl.SAMPLER_BINDING].map((name) => comparable(gl.getParameter(name)));
    gl.activeTexture(gl.TEXTURE3);
    return state;
  };
  const before = snapshot();
  const painter = new LightPainter(gl);
  draw({ multiply: true, size: { width: 20, height: 10 } }, painter);
  const between = snapshot();
  draw({}, painter);
  painter.dispose();
  const after = snapshot();
  gl.bindFramebuffer(gl.READ_FRAMEBUFFER, framebuffer);
  return { before, between, after, plain, pixels: read(), error: gl.getError() };
}

describe.runIf(has('chromium'))('in Chromium', () => {
  let server, address;
  beforeAll(async () => {
    server = spawn(process.execPath, ['scripts/playground.js'], { cwd: ROOT });
    address = String((await once(server.stdout, 'data'))[0]).trim();
  });
  afterAll(() => void server.kill());

  async function inPage(run, argument?) {
    const page = await openPage();
    await page.goto(new URL('playground.txt', address).href);
    await page.evaluate(`window.setUp = ${setUp};
      Promise.all([import('../dist/index.js'), import('../dist/webgl.js')]).then((all) => { window.modules = Object.assign({}, ...all); })`);
    return page.evaluate(run, argument);
  }

  test.each(Object.keys(SCENES))('LightPainter draws what drawLightMap draws, after a resize: %s', async (name) => {
    const { error, far, brightness } = await inPage(compare, SCENES[name]);
    expect.soft(brightness).toBeGreaterThan(15);
    expect.soft(error).toBeLessThan(0.7);
    expect.soft(far).toBeLessThan(0.007);
  });

  test("it neither changes the context's state nor depends on it", async () => {
    const { before, between, after, plain, pixels, error } = await inPage(drawInUsedContext);
    expect(Object.keys(before).length).toBeGreaterThan(120);
    expect(between).toEqual(before);
    expect(after).toEqual(before);
    expect(new Set(plain).size).toBeGreaterThan(50);
    expect(pixels).toEqual(plain);
    expect(error).toBe(0);
  });

  test('it multiplies colours and keeps alpha, and stretches a picture of another size', async () => {
    const under = [0.8, 0.4, 0.2, 0.8];
    const { plain, product, stretched } = await inPage((color) => {
      const { gl, draw, read, plain } = window.setUp();
      gl.clearBufferfv(gl.COLOR, 0, color);
      draw({ multiply: true });
      const product = read();
      draw({ size: { width: 96, height: 64 } });
      return { plain, product, stretched: read() };
    }, under);
    expect(Math.max(...product.map((value, at) => Math.abs(value - plain[at] * under[at % 4])))).toBeLessThan(1.5);
    expect(stretched.reduce((sum, value, at) => sum + Math.abs(value - plain[at]), 0) / plain.length).toBeLessThan(6);
  });

  test('it draws again when a lost context is restored', async () => {
    const { plain, pixels } = await inPage(async () => {
      const { gl, draw, read, plain } = window.setUp();
      const next = (type) => new Promise((resolve) => gl.canvas.addEventListener(type, () => setTimeout(resolve)));
      const extension = gl.getExtension('WEBGL_lose_context');
      extension.loseContext();
      draw();
      await next('webglcontextlost');
      draw();
      extension.restoreContext();
      await next('webglcontextrestored');
      draw();
      return { plain, pixels: read() };
    });
    expect(pixels).toEqual(plain);
  });

  test('dispose deletes all that was created, and misuse gets advice', async () => {
    const { created, left, messages } = await inPage(() => {
      const { gl, draw, painter: other, LightPainter } = window.setUp();
      const [live, created] = [new Set(), []];
      for (const kind of ['Buffer', 'Framebuffer', 'Renderbuffer', 'Texture', 'Program', 'Shader', 'VertexArray']) {
        const [create, remove] = [gl[`create${kind}`].bind(gl), gl[`delete${kind}`].bind(gl)];
        gl[`create${kind}`] = (...all) => (created.push(create(...all)), live.add(created.at(-1)), created.at(-1));
        gl[`delete${kind}`] = (object) => (live.delete(object), remove(object));
      }
      const painter = new LightPainter(gl);
      draw({}, painter);
      draw({ size: { width: 9, height: 9 } }, painter);
      painter.dispose();
      const webgl1 = new OffscreenCanvas(1, 1).getContext('webgl');
      const messages = [() => draw({}, painter), () => new LightPainter(webgl1), () => other.draw({})].map((call) => {
        try {
          return call();
        } catch (error) {
          return error.message;
        }
      });
      return { created: created.length, left: live.size, messages };
    });
    expect(created).toBeGreaterThan(0);
    expect(left).toBe(0);
    expect(messages.join()).toMatch(/disposed.*webgl2.*triangles/);
  });

  test('the page shows the level, steers by keys and by pointer, and links back', async () => {
    const page = await openPage({ viewport: { width: 400, height: 300 } });
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    // The test calls for each frame, since SwiftShader is slow.
    await page.addInitScript('window.time = 0; window.requestAnimationFrame = (draw) => (window.frame = draw)');
    await page.goto(new URL('webgl.html', address).href);
    await page.evaluate(`import('./webgl/game.js').then(({ Game: { prototype } }) => {
      const { update } = prototype;
      prototype.update = function (...all) { update.apply(window.game = this, all); };
    })`);
    const play = () => page.evaluate('frame((time += 100)), { ...game.hero }');
    const start = await play();
    await page.keyboard.down('ArrowRight');
    expect((await play()).x).toBeGreaterThan(start.x);
    await page.mouse.move(200, 200);
    await page.mouse.down();
    expect((await play()).y).toBeGreaterThan(start.y);
    const colors = await page.evaluate(`frame(time);
      const pen = new OffscreenCanvas(400, 300).getContext('2d');
      pen.drawImage(document.querySelector('canvas'), 0, 0);
      new Set(new Uint32Array(pen.getImageData(0, 0, 400, 300).data.buffer)).size`);
    expect(colors).toBeGreaterThan(1000);
    expect(await page.getAttribute('a', 'href')).toBe('playground.html');
    expect(errors).toEqual([]);
  });
});

test.each([1, 2, 3])('without its guards, level %i is won by walking through a gate to the jewel', (seed) => {
  const game = Object.assign(new Game(seed), { guards: [] });
  const { hero, jewel, visibility } = game;
  const finder = new Pathfinder(visibility, { radius: 0.3, openDoors: true });
  while (game.state === 'playing' && game.time < 90) {
    const path = finder.path(hero.x, hero.y, jewel.x, jewel.y);
    let next = 2;
    while (Math.hypot(path[next] - hero.x, path[next + 1] - hero.y) < 0.2) next += 2;
    game.update(0.05, path[next] - hero.x, path[next + 1] - hero.y);
  }
  expect(game.state).toBe('won');
  expect(visibility.doors.filter(({ closed }) => !closed)).toHaveLength(1);
});

test('a guard chases and catches a hero who stands in its cone', () => {
  const game = new Game(1);
  const { x, y } = game.jewel;
  Object.assign(game.hero, { x: x + 2, y: y + 1 });
  Object.assign(game.guards[0], { x: x - 2, y: y + 1, direction: 0 });
  while (game.state === 'playing' && game.time < 2) game.update(0.05, 0, 0);
  expect(game.state).toBe('caught');
});

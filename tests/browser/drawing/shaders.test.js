// Chromium's WebGL 2 runs the same code as Shadertoy would, and is the reference.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { projectText, tempFolder } from '../../harness/files.mjs';
import { range } from '../../harness/numbers.mjs';
import { runOrFail } from '../../harness/offstage.mjs';
import { openPage } from '../chromium.js';
import { difference, pngOf } from '../pictures.js';

const [WIDTH, HEIGHT, TIME] = [96, 64, 1.5];
const main = (body) => `void mainImage(out vec4 c, in vec2 p) { vec2 uv = p / iResolution.xy; ${body} }`;

// The code, and the largest difference that is allowed.
const CASES = {
  inputs: [main('c = vec4(uv, iMouse.x / 100. + iTime / 4., float(iFrame) / 120.);'), 1],
  // A driver may take a derivative along either row of a square, so here both rows give the same.
  derivatives: [main('float d = dot(uv - .4, uv - .4); c = vec4(.5 + 20. * vec2(dFdx(d), dFdy(d)), 30. * fwidth(d), 1);'), 1],
  channel: [main('c = texture(iChannel1, uv * 1.5 - .2); c.b = iChannelResolution[1].y / 32.;'), 2],
  texels: [main('c = texelFetch(iChannel1, ivec2(p) % textureSize(iChannel1, 0), 0);'), 1],
  mipmaps: [`vec4 at(sampler2D s, vec2 uv) { return textureLod(s, uv, 2.); }\n${main('c = at(iChannel1, uv);')}`, 3],
  bits: [main('uvec2 h = uvec2(p) * 1103515245u; h ^= h.yx >> 7u; c = vec4(h >> 24u, unpackHalf2x16(packHalf2x16(uv)).x * 255., 255) / 255.;'), 1],
  terse: [
    `#define R(a) mat2(cos(a + vec4(0, 11, 33, 0)))\n#define L(n) for (float i; i++ < n;)\n
    void mainImage(out vec4 o, vec2 u) { vec3 s; u = (u + u - iResolution.xy) / iResolution.y;
      L(6.) u *= R(iTime), s[int(i) % 3] += .2 + .2 * sin(u.x * i); o = vec4(s, 1); }`, 1],
  marching: [
    `struct Hit { float far; vec3 tint; };
    const vec3 TINTS[2] = vec3[](vec3(1, .5, .2), vec3(.2, .5, 1));
    Hit scene(vec3 at) { float ball = length(at) - 1., wall = 2. - at.z; return Hit(min(ball, wall), TINTS[int(wall < ball)]); }
    ${main(`vec3 at = vec3(0, 0, -3), way = normalize(vec3(uv - .5, .8)); Hit hit; int n = 0;
      do { hit = scene(at); at += way * hit.far; } while (++n < 80); c = vec4(hit.tint * (.6 + .2 * at.y), 1);`)}`, 1],
  example: [projectText('examples/assets/aurora.glsl'), 2],
};

const CHANNEL = pngOf(16, 8, (x, y) => [16 * x, 32 * y, (37 * (16 * y + x)) % 256, 255 - 16 * y - x]);

// Straight RGBA, from the bottom row.
function inWebGl({ code, width, height, time, image }) {
  const gl = new OffscreenCanvas(width, height).getContext('webgl2', { premultipliedAlpha: false, antialias: false });
  const program = gl.createProgram();
  const attach = (stage, text) => {
    const shader = gl.createShader(stage);
    gl.shaderSource(shader, `#version 300 es\nprecision highp float;\nprecision highp int;\n${text}`);
    gl.compileShader(shader);
    if (!gl.getShaderParameter(shader, gl.COMPILE_STATUS)) throw new Error(gl.getShaderInfoLog(shader));
    gl.attachShader(program, shader);
  };
  attach(gl.VERTEX_SHADER, 'void main() { gl_Position = vec4(4 * (gl_VertexID & 1) - 1, 2 * (gl_VertexID & 2) - 1, 0, 1); }');
  attach(gl.FRAGMENT_SHADER, `uniform vec3 iResolution, iChannelResolution[4]; uniform float iTime; uniform int iFrame;
    uniform vec4 iMouse; uniform highp sampler2D iChannel1; out vec4 result;\n${code}
    void main() { mainImage(result, gl_FragCoord.xy); }`);
  gl.linkProgram(program);
  gl.useProgram(program);
  const at = (name) => gl.getUniformLocation(program, name);
  gl.uniform3f(at('iResolution'), width, height, 1);
  gl.uniform3f(at('iChannelResolution[1]'), image.width, image.height, 1);
  gl.uniform1f(at('iTime'), time);
  gl.uniform1i(at('iFrame'), time * 60);
  gl.uniform4f(at('iMouse'), 20, 30, 0, 0);
  gl.bindTexture(gl.TEXTURE_2D, gl.createTexture());
  gl.pixelStorei(gl.UNPACK_FLIP_Y_WEBGL, true);
  gl.texImage2D(gl.TEXTURE_2D, 0, gl.RGBA, image.width, image.height, 0, gl.RGBA, gl.UNSIGNED_BYTE, new Uint8Array(image.data));
  gl.generateMipmap(gl.TEXTURE_2D);
  gl.texParameteri(gl.TEXTURE_2D, gl.TEXTURE_MIN_FILTER, gl.LINEAR_MIPMAP_LINEAR);
  gl.drawArrays(gl.TRIANGLES, 0, 3);
  const pixels = new Uint8Array(4 * width * height);
  gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
  return [...pixels];
}

function upright(pixels) {
  const row = (y) => pixels.slice(4 * WIDTH * y, 4 * WIDTH * (y + 1));
  return { width: WIDTH, height: HEIGHT, data: range(HEIGHT).reverse().flatMap(row) };
}

test('shaders draw what WebGL 2 does', async (t) => {
  const page = await openPage(t);
  const folder = tempFolder(t);
  const png = PNG.sync.read(CHANNEL);
  folder.write('channel.png', CHANNEL);
  const documents = Object.entries(CASES).map(([name, [code]]) =>
    folder.write(`${name}.json`, {
      width: WIDTH,
      height: HEIGHT,
      time: TIME,
      scene: { shader: { code, channels: ['channel.png'], uniforms: { iMouse: [20, 30, 0, 0] } } },
    }),
  );
  runOrFail('render', ...documents, '-o', folder.path('ours/'));
  const image = { width: png.width, height: png.height, data: [...png.data] };
  for (const [name, [code, allowed]] of Object.entries(CASES)) {
    await t.test(name, async (one) => {
      const theirs = await page.evaluate(inWebGl, { code, width: WIDTH, height: HEIGHT, time: TIME, image });
      assert.ok(new Set(theirs).size > 30, 'the reference is a picture');
      const ours = PNG.sync.read(folder.read(`ours/${name}.png`));
      const levels = Math.round(difference(ours, upright(theirs)).largest);
      one.diagnostic(`${levels} levels`);
      assert.ok(levels <= allowed, `${levels} levels`);
    });
  }
});

// Makes the models and the panorama that the tests of materials draw.
import { range } from '../../harness/numbers.mjs';
import { dataUri, pngOf } from '../pictures.js';

const [RINGS, SIDES] = [24, 48];

// A unit sphere. Its second set of coordinates, and with `mirrored` its first, runs backwards.
function sphereAttributes(mirrored) {
  const points = range(RINGS + 1).flatMap((ring) =>
    range(SIDES + 1).map((side) => ({ u: side / SIDES, v: ring / RINGS })),
  );
  const each = (make) => points.flatMap(({ u, v }) => make(u, v, 2 * Math.PI * u, Math.PI * v));
  const places = each((u, v, round, down) => [
    -Math.sin(round) * Math.sin(down),
    Math.cos(down),
    -Math.cos(round) * Math.sin(down),
  ]);
  const way = mirrored ? -1 : 1;
  return {
    POSITION: ['VEC3', places],
    NORMAL: ['VEC3', places],
    TANGENT: ['VEC4', each((u, v, a) => [-Math.cos(a) * way, 0, Math.sin(a) * way, way])],
    TEXCOORD_0: ['VEC2', each((u, v) => [4 * u * way, 2 * v])],
    TEXCOORD_1: ['VEC2', each((u, v) => [3 * v, -5 * u])],
  };
}

// A glTF file with a sphere for each of `spheres`, {at, material, tangents, mirrored}. `more` has
// other members of the file, and further `nodes`.
export function spheresModel(spheres, { nodes = [], ...more } = {}) {
  const file = { asset: { version: '2.0' }, accessors: [], bufferViews: [], buffers: [], ...more };
  const add = (type, numbers, componentType) => {
    const { byteLength, buffer } = numbers;
    const index = file.buffers.push({ byteLength, uri: dataUri('application/gltf-buffer', buffer) });
    file.bufferViews.push({ buffer: index - 1, byteLength });
    const count = numbers.length / (Number(type.at(-1)) || 1);
    return file.accessors.push({ bufferView: index - 1, type, componentType, count }) - 1;
  };
  const [plain, turned] = [false, true].map((mirrored) => {
    const attributes = Object.entries(sphereAttributes(mirrored)).map(([name, [type, numbers]]) => [
      name,
      add(type, new Float32Array(numbers), 5126),
    ]);
    Object.assign(file.accessors[attributes[0][1]], { min: [-1, -1, -1], max: [1, 1, 1] });
    return Object.fromEntries(attributes);
  });
  const corners = range(RINGS * SIDES).flatMap((i) =>
    [0, SIDES + 1, 1, 1, SIDES + 1, SIDES + 2].map((step) => i + Math.floor(i / SIDES) + step),
  );
  const indices = add('SCALAR', new Uint16Array(corners), 5123);
  file.materials = spheres.map(({ material }) => material);
  file.meshes = spheres.map(({ tangents, mirrored }, material) => {
    const attributes = { ...(mirrored ? turned : plain) };
    if (!tangents) delete attributes.TANGENT;
    return { primitives: [{ attributes, indices, material }] };
  });
  file.nodes = [...spheres.map(({ at }, mesh) => ({ mesh, translation: at })), ...nodes];
  return { ...file, scene: 0, scenes: [{ nodes: range(file.nodes.length) }] };
}

// An entry of `images`. `color` takes x and y from 0 to 1, and gives three channels from 0 to 1.
export function image(color, side = 32) {
  const colorAt = (x, y) => color((x + 0.5) / side, (y + 0.5) / side).map((value) => Math.round(255 * value));
  return { uri: dataUri('image/png', pngOf(side, side, colorAt)) };
}

// A Radiance file of a blue sky over brown ground, with a white lamp, a red one and a green one.
export function panorama(width = 512, height = 256) {
  const lamps = [
    { x: 0.85, y: 0.28, light: [14, 13, 12] },
    { x: 0.55, y: 0.42, light: [6, 0.8, 0.4] },
    { x: 0.1, y: 0.6, light: [0.3, 3, 1] },
  ];
  const pixels = range(width * height).flatMap((i) => {
    const [x, y] = [(i % width) / width, i / width / height];
    const lamp = lamps.find((each) => Math.hypot(2 * (x - each.x), y - each.y) < 0.09);
    const light = lamp?.light ?? (y < 0.5 ? [0.2 + y, 0.35 + y, 0.9] : [0.3, 0.2, 0.12]);
    const exponent = Math.floor(Math.log2(Math.max(...light))) + 1;
    return [...light.map((value) => value * 2 ** (8 - exponent)), exponent + 128];
  });
  const head = `#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y ${height} +X ${width}\n`;
  return Buffer.concat([Buffer.from(head), Buffer.from(pixels)]);
}

import { seeded } from '../../harness/numbers.mjs';
import { dataUri } from '../pictures.js';

// A glTF file with a tree of nodes, rigid, morphing and skinned meshes, and a clip for each
// interpolation that moves them all.
export function randomRig(seed) {
  const random = seeded(seed).fraction;
  const list = (count, make) => Array.from({ length: count }, (_, i) => make(i));
  const numbers = (count, low, high) => list(count, () => low + (high - low) * random());
  const scaled = (values, by) => values.map((value) => value / by);
  const rotation = (values = numbers(4, -1, 1)) => scaled(values, Math.hypot(...values));
  const shares = (values = numbers(4, 0, 1)) => scaled(values, values.reduce((a, b) => a + b));

  const gltf = { asset: { version: '2.0' }, bufferViews: [], accessors: [] };
  let binary = Buffer.alloc(0);
  function view(array) {
    const bytes = Buffer.from(array.buffer);
    gltf.bufferViews.push({ buffer: 0, byteOffset: binary.length, byteLength: bytes.length });
    binary = Buffer.concat([binary, bytes, Buffer.alloc(-bytes.length & 3)]);
    return gltf.bufferViews.length - 1;
  }
  function accessor(type, values, Type = Float32Array) {
    const count = values.length / { SCALAR: 1, VEC3: 3, VEC4: 4, MAT4: 16 }[type];
    const componentType = Type === Float32Array ? 5126 : 5121;
    return gltf.accessors.push({ bufferView: view(new Type(values)), componentType, type, count }) - 1;
  }

  const [joints, vertices] = [6, 12];
  const points = () => accessor('VEC3', numbers(3 * vertices, -1, 1));
  function sparsePoints() {
    const indices = { bufferView: view(new Uint8Array([1, 4, 10])), componentType: 5121 };
    const sparse = { count: 3, indices, values: { bufferView: view(new Float32Array(numbers(9, -1, 1))) } };
    return gltf.accessors.push({ componentType: 5126, type: 'VEC3', count: vertices, sparse }) - 1;
  }
  const morphing = (attributes) => ({
    weights: numbers(2, 0, 1),
    primitives: [{ attributes, targets: [{ POSITION: points() }, { POSITION: sparsePoints() }] }],
  });
  gltf.meshes = [
    { primitives: [{ attributes: { POSITION: points() } }] },
    morphing({ POSITION: points() }),
    morphing({
      POSITION: points(),
      // Each vertex mainly follows one joint, or the blend could turn a triangle inside out.
      JOINTS_0: accessor('VEC4', numbers(4 * vertices, 0, joints).map(Math.floor), Uint8Array),
      WEIGHTS_0: accessor('VEC4', list(vertices, () => shares([9, ...numbers(3, 0, 1)])).flat()),
    }),
  ];

  const randomValue = {
    translation: () => numbers(3, -1, 1),
    rotation: () => rotation(),
    scale: () => numbers(3, 0.85, 1.2),
    weights: () => numbers(2, -0.5, 1.5),
  };
  const placed = (name, more) => ({
    name,
    ...Object.fromEntries(['translation', 'rotation', 'scale'].map((path) => [path, randomValue[path]()])),
    ...more,
  });
  gltf.nodes = [
    ...list(joints, (i) => placed(`joint${i}`)),
    placed('rigid', { mesh: 0 }),
    placed('byMesh', { mesh: 1 }),
    placed('byNode', { mesh: 1, weights: numbers(2, 0, 1) }),
    placed('skinned', { mesh: 2, skin: 0 }),
  ];
  for (let i = 1; i < gltf.nodes.length; i++) {
    (gltf.nodes[Math.floor(random() * Math.min(i, joints))].children ??= []).push(i);
  }
  gltf.scenes = [{ nodes: [0] }];
  const unbind = () => [1, 0, 0, 0, 0, 0, 1, 0, 0, -1, 0, 0, ...numbers(3, -1, 1), 1];
  gltf.skins = [{ joints: list(joints, (i) => i), inverseBindMatrices: accessor('MAT4', list(joints, unbind).flat()) }];

  gltf.animations = ['LINEAR', 'STEP', 'CUBICSPLINE'].map((interpolation) => {
    const channels = [];
    const samplers = [];
    for (const [node, { mesh }] of gltf.nodes.entries()) {
      for (const [path, make] of Object.entries(randomValue)) {
        if (path === 'weights' ? !mesh || mesh === 1 && random() < 0.3 : random() < 0.3) continue;
        const times = numbers(1 + Math.floor(random() * 5), 0, 2).sort();
        const tangent = (value) => numbers(value.length, -0.5, 0.5);
        const key = (value) => (interpolation === 'CUBICSPLINE' ? [tangent(value), value, tangent(value)] : [value]);
        const type = { rotation: 'VEC4', weights: 'SCALAR' }[path] ?? 'VEC3';
        const output = accessor(type, times.map(() => key(make())).flat(2));
        channels.push({ sampler: samplers.length, target: { node, path } });
        samplers.push({ input: accessor('SCALAR', times), output, interpolation });
      }
    }
    return { name: interpolation, channels, samplers };
  });
  gltf.buffers = [{ byteLength: binary.length, uri: dataUri('application/octet-stream', binary) }];
  return gltf;
}

// Metallic-roughness shading, against three.js in Chromium. Each sphere is compared by itself.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { PNG } from 'pngjs';
import { tempFolder } from '../../harness/files.mjs';
import { rendered } from '../pictures.js';
import { openThree } from '../three.js';
import { image, panorama, spheresModel } from './spheres.js';

const CELL = 96; // Pixels.
const PITCH = 2.2; // Between the middles of spheres.
const DISTANCE = 40;
const ENVIRONMENT = { src: 'sky.hdr' };

const finish = (metallicFactor, roughnessFactor) => ({
  material: {
    pbrMetallicRoughness: { baseColorFactor: [0.9, 0.55, 0.25, 1], metallicFactor, roughnessFactor },
  },
});
const GRID = [0, 0.5, 1].map((metal) => [0, 0.2, 0.4, 0.6, 0.8, 1].map((r) => finish(metal, r)));

const wave = (t) => Math.sin(2 * Math.PI * t);
const MAPS = {
  images: [
    image((x, y) => [0.9, 0.3 + 0.6 * x, 0.9 - 0.7 * y]),
    image((x, y) => [0.8 + 0.2 * wave(y), 0.5 + 0.3 * wave(x), 0.5 + 0.5 * wave(y)]),
    image((x, y) => [0.5 + 0.2 * wave(x), 0.5 + 0.2 * wave(y), 0.9]),
  ],
  textures: [0, 1, 2].map((source) => ({ source })),
  extensionsUsed: ['KHR_texture_transform'],
};
const moved = (index, transform) => ({ index, extensions: { KHR_texture_transform: transform } });
const bumpy = (normalTexture, more) => ({
  material: { ...finish(1, 0.35).material, normalTexture },
  ...more,
});
const BUMPY = [false, true].map((tangents) => [
  bumpy({ index: 2 }, { tangents }),
  bumpy({ index: 2 }, { tangents, mirrored: true }),
  bumpy({ index: 2, scale: 0.4 }, { tangents }),
]);

// The mean difference in levels of 255 within each cell, where both pictures are opaque.
function cellDifferences(ours, theirs) {
  const cells = Array.from({ length: (ours.width * ours.height) / CELL ** 2 }, () => [0, 0]);
  for (let i = 0; i < ours.width * ours.height; i++) {
    if (ours.data[4 * i + 3] < 255 || theirs.data[4 * i + 3] < 255) continue;
    const [column, row] = [i % ours.width, i / ours.width].map((at) => Math.floor(at / CELL));
    const cell = cells[(row * ours.width) / CELL + column];
    for (const at of [4 * i, 4 * i + 1, 4 * i + 2]) {
      cell[0] += Math.abs(ours.data[at] - theirs.data[at]);
      cell[1]++;
    }
  }
  for (const [, count] of cells) assert.ok(count > 1.5 * CELL ** 2, 'each cell holds a sphere');
  return cells.map(([sum, count]) => sum / count);
}

test('materials look as they do in three.js', async (t) => {
  const folder = tempFolder(t);
  folder.write('sky.hdr', panorama());
  const three = await openThree(t);
  const drawWithThree = async (document) => {
    const uri = await three.call('/materials/three_pictures.js', 'pictureOf', `/file${folder.path()}`, document);
    assert.deepEqual(three.errors, []);
    return PNG.sync.read(Buffer.from(uri.split(',')[1], 'base64'));
  };
  let models = 0;

  function compare(name, { rows, file, fields, levels }) {
    return t.test(name, async (each) => {
      const middle = (index, count) => PITCH * (index - (count - 1) / 2);
      const spheres = rows.flatMap((row, y) =>
        row.map((it, x) => ({ ...it, at: [middle(x, row.length), -middle(y, rows.length), 0] })),
      );
      const src = `spheres${models++}.gltf`;
      folder.write(src, spheresModel(spheres, file));
      const fov = (360 / Math.PI) * Math.atan((PITCH * rows.length) / 2 / DISTANCE);
      const document = {
        width: CELL * rows[0].length,
        height: CELL * rows.length,
        camera: { position: [0, 0, DISTANCE], target: [0, 0, 0], fov, near: 10, far: 100 },
        scene: { type: 'mesh', src },
        strict: true,
        ...fields,
      };
      const ours = rendered(folder, document);
      // Without tangents three.js flattens a stretched normal map, which glTF does not ask for.
      folder.write(src, spheresModel(spheres.map((it) => ({ ...it, tangents: true })), file));
      const found = cellDifferences(ours, await drawWithThree(document));
      const report = found.map((mean) => mean.toFixed(1)).join(' ');
      each.diagnostic(report);
      assert.ok(Math.max(...found) <= levels, report);
    });
  }

  await compare('from smooth to rough, and from plastic to metal', {
    rows: GRID,
    fields: { environment: ENVIRONMENT },
    levels: 3,
  });

  await compare('in a turned and dimmed environment, with a light of the document', {
    rows: GRID,
    fields: {
      environment: { ...ENVIRONMENT, intensity: 0.4, rotation: 70 },
      lights: [{ type: 'directional', color: '#ffeedd', intensity: 0.8, direction: [1, -1, -2] }],
    },
    levels: 3,
  });

  const lights = [
    { type: 'directional', color: [0.3, 0.5, 1], intensity: 1.5 },
    { type: 'point', color: [1, 0.6, 0.3], intensity: 60 },
    { type: 'spot', intensity: 200, spot: { innerConeAngle: 0.25, outerConeAngle: 0.255 } },
  ];
  const lit = (light, node) => ({ ...node, extensions: { KHR_lights_punctual: { light } } });
  await compare("under the model's own lights", {
    rows: GRID,
    file: {
      extensionsUsed: ['KHR_lights_punctual'],
      extensions: { KHR_lights_punctual: { lights } },
      nodes: [
        lit(0, { rotation: [0.6, 0, 0, 0.8] }),
        lit(1, { translation: [-5, 2, 5] }),
        lit(2, { translation: [3, 0, 12] }),
      ],
    },
    fields: { environment: { ...ENVIRONMENT, intensity: 0 } },
    levels: 3,
  });

  const painted = (pbrMetallicRoughness, more) => ({ material: { pbrMetallicRoughness, ...more } });
  const turned = { rotation: 0.5, offset: [0.2, 0.1], scale: [2, 2] };
  await compare('with maps, in either set of coordinates and transformed', {
    rows: [
      [
        painted({ baseColorTexture: { index: 0 }, metallicRoughnessTexture: { index: 1 } }),
        painted(
          { baseColorTexture: moved(0, turned), metallicRoughnessTexture: { index: 1, texCoord: 1 } },
          { normalTexture: moved(2, { scale: [2, 2] }) },
        ),
        painted(
          { baseColorFactor: [0.1, 0.1, 0.1, 1], metallicFactor: 0 },
          { emissiveFactor: [1, 0.5, 1], emissiveTexture: { index: 0, texCoord: 1 } },
        ),
      ],
      ...BUMPY,
    ],
    file: MAPS,
    fields: { environment: ENVIRONMENT },
    levels: 3,
  });

  await compare('as normals', { rows: BUMPY, file: MAPS, fields: { view: 'normals' }, levels: 1 });
});

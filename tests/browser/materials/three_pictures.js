// Draws a document's one model with three.js, as the reference for materials and light.
import { readFileSync } from 'node:fs';
import { PNG } from 'pngjs';
import { openPage } from '../chromium.js';

const PAGE = `<script type="importmap">{"imports": {"three": "/three/build/three.module.js"}}</script>
<script type="module">
import * as THREE from 'three';
import { GLTFLoader } from '/three/examples/jsm/loaders/GLTFLoader.js';
import { HDRLoader } from '/three/examples/jsm/loaders/HDRLoader.js';

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
renderer.toneMapping = THREE.NeutralToneMapping;
const panoramas = new Map();

async function addEnvironment(scene, { src, intensity = 1, rotation = 0 }) {
  if (!panoramas.has(src)) panoramas.set(src, await new HDRLoader().loadAsync(src));
  scene.environment = panoramas.get(src);
  scene.environment.mapping = THREE.EquirectangularReflectionMapping;
  scene.environmentIntensity = intensity;
  scene.environmentRotation.y = THREE.MathUtils.degToRad(rotation);
}

function showNormals(mesh) {
  if (!mesh.isMesh) return;
  const { normalMap, normalScale, side } = mesh.material;
  mesh.material = new THREE.MeshNormalMaterial({ normalMap, normalScale, side });
}

window.draw = async ({ width, height, environment, lights = [], view, camera, scene: { src } }) => {
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync(src)).scene);
  if (environment) await addEnvironment(scene, environment);
  if (view === 'normals') scene.traverse(showNormals);
  for (const { color, intensity, direction } of lights) {
    const light = new THREE.DirectionalLight(color, Math.PI * intensity);
    light.position.fromArray(direction).negate();
    scene.add(light);
  }
  const eye = new THREE.PerspectiveCamera(camera.fov, width / height, camera.near, camera.far);
  eye.position.fromArray(camera.position);
  eye.lookAt(...camera.target);
  renderer.setSize(width, height);
  renderer.render(scene, eye);
  return renderer.domElement.toDataURL();
};
</script>`;

// Returns a function from a document to its picture. `read` gives the bytes of an asset.
export async function threePictures(t, read) {
  const page = await openPage(t);
  await page.route('**', (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    if (path === '/') return route.fulfill({ contentType: 'text/html', body: PAGE });
    if (!path.startsWith('/three/')) return route.fulfill({ body: read(path) });
    const body = readFileSync(new URL(`../node_modules${path}`, import.meta.url));
    return route.fulfill({ contentType: 'text/javascript', body });
  });
  await page.goto('http://localhost/');
  return async (document) => {
    const uri = await page.evaluate((each) => globalThis.draw(each), document);
    if (page.errors.length > 0) throw new Error(page.errors.join('\n'));
    return PNG.sync.read(Buffer.from(uri.split(',')[1], 'base64'));
  };
}

// Runs in the page. Draws a document's one model with three.js.
import * as THREE from 'three';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';
import { HDRLoader } from 'three/examples/jsm/loaders/HDRLoader.js';

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
renderer.toneMapping = THREE.NeutralToneMapping;
const panoramas = new Map();

async function addEnvironment(scene, folder, { src, intensity = 1, rotation = 0 }) {
  if (!panoramas.has(src)) panoramas.set(src, await new HDRLoader().loadAsync(`${folder}/${src}`));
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

// Returns the data: URI of a PNG. The assets lie at the URL `folder`.
export async function pictureOf(folder, { width, height, environment, lights = [], view, camera, scene: { src } }) {
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync(`${folder}/${src}`)).scene);
  if (environment) await addEnvironment(scene, folder, environment);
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
}

// Runs in the page.
import { AnimationMixer, Vector3 } from 'three';
import { MeshoptDecoder } from 'three/examples/jsm/libs/meshopt_decoder.module.js';
import { DRACOLoader } from 'three/examples/jsm/loaders/DRACOLoader.js';
import { GLTFLoader } from 'three/examples/jsm/loaders/GLTFLoader.js';

const loader = new GLTFLoader()
  .setMeshoptDecoder(MeshoptDecoder)
  .setDRACOLoader(new DRACOLoader().setDecoderPath('/node_modules/three/examples/jsm/libs/draco/gltf/'));

// As the base64 of floats: x, y and z for each corner of each triangle.
async function cornersOf(scene) {
  scene.updateMatrixWorld(true);
  const numbers = [];
  const point = new Vector3();
  scene.traverse((mesh) => {
    if (!mesh.isMesh) return;
    const { index, attributes } = mesh.geometry;
    for (let i = 0; i < (index ?? attributes.position).count; i++) {
      mesh.getVertexPosition(index ? index.getX(i) : i, point).applyMatrix4(mesh.matrixWorld);
      numbers.push(point.x, point.y, point.z);
    }
  });
  const reader = new FileReader();
  reader.readAsDataURL(new Blob([new Float32Array(numbers)]));
  await new Promise((resolve) => (reader.onload = resolve));
  return reader.result.split(',')[1];
}

// The rest pose, and then each clip at these parts of its duration.
export async function posesOf(url, parts) {
  const { scene, animations } = await loader.loadAsync(url);
  const poses = [{ corners: await cornersOf(scene) }];
  for (const [clip, animation] of animations.entries()) {
    const mixer = new AnimationMixer(scene);
    mixer.clipAction(animation).play();
    for (const time of parts.map((part) => part * animation.duration)) {
      mixer.setTime(time);
      poses.push({ clip, time, corners: await cornersOf(scene) });
    }
    mixer.stopAllAction();
  }
  return poses;
}

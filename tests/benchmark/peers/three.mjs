// Draws a document's one model with three.js, in a headless Chromium that stays open. The page
// keeps each model on its GPU, and each panorama prefiltered.
import { execFileSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { chromium } from "playwright-core";

const PAGE = `<script type="importmap">{"imports": {"three": "/three/build/three.module.js"}}</script>
<script type="module">
import * as THREE from "three";
import { GLTFLoader } from "/three/examples/jsm/loaders/GLTFLoader.js";
import { HDRLoader } from "/three/examples/jsm/loaders/HDRLoader.js";

const renderer = new THREE.WebGLRenderer({ antialias: true, alpha: true });
renderer.toneMapping = THREE.NeutralToneMapping;
const gl = renderer.getContext();
const scenes = new Map();

async function load(model, panorama) {
  const scene = new THREE.Scene().add((await new GLTFLoader().loadAsync(model)).scene);
  scene.environment = await new HDRLoader().loadAsync(panorama);
  scene.environment.mapping = THREE.EquirectangularReflectionMapping;
  return scene;
}

window.draw = async ({ width, height, environment, camera: { position, fov }, scene: { src } }) => {
  const key = src + environment.src;
  if (!scenes.has(key)) scenes.set(key, load(src, environment.src));
  const scene = await scenes.get(key);
  const camera = new THREE.PerspectiveCamera(fov, width / height, 1, 100);
  camera.position.set(...position);
  camera.lookAt(0, 0, 0);
  if (gl.canvas.width !== width || gl.canvas.height !== height) renderer.setSize(width, height);
  renderer.render(scene, camera);
  return gl.canvas.toDataURL();
};
</script>`;

export async function makeRenderer(readAsset) {
  const browser = await chromium.launch({
    executablePath: process.env.CHROMIUM ?? execFileSync("which", ["chromium"]).toString().trim(),
    args: ["--enable-unsafe-swiftshader"],
  });
  const page = await browser.newPage();
  // Every request is answered from here, and none reaches a socket.
  await page.route("**", (route) => {
    const path = new URL(route.request().url()).pathname;
    if (path === "/") return route.fulfill({ contentType: "text/html", body: PAGE });
    if (!path.startsWith("/three/")) return route.fulfill({ body: readAsset(path) });
    const body = readFileSync(new URL(`node_modules${path}`, import.meta.url));
    return route.fulfill({ contentType: "text/javascript", body });
  });
  await page.goto("http://localhost/");
  return async (document) => {
    const uri = await page.evaluate((each) => globalThis.draw(each), document);
    return Buffer.from(uri.slice(uri.indexOf(",") + 1), "base64");
  };
}

// A page in Chromium whose modules can import three.js.
import { inProject } from '../harness/files.mjs';
import { openPage } from './chromium.js';

const IMPORTS = { three: '/node_modules/three/build/three.module.js', 'three/': '/node_modules/three/' };

// The page finds any file at /file and its absolute path, and those of tests/browser from the root.
// `call(module, name, ...args)` runs a function that such a module exports.
export async function openThree(t) {
  const page = await openPage(t);
  await page.route('**', (route) => {
    const path = decodeURIComponent(new URL(route.request().url()).pathname);
    const body = `<script type="importmap">${JSON.stringify({ imports: IMPORTS })}</script>`;
    if (path === '/') return route.fulfill({ contentType: 'text/html', body });
    const isFile = path.startsWith('/file/');
    return route.fulfill({ path: isFile ? path.slice('/file'.length) : inProject(`tests/browser${path}`) });
  });
  await page.goto('http://localhost/');
  const call = (...words) =>
    page.evaluate(async ([module, name, ...args]) => (await import(module))[name](...args), words);
  return { call, errors: page.errors };
}

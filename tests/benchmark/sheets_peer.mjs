// Packs a folder with free-tex-packer-core, and prints the milliseconds that took once loaded.
// usage: node sheets_peer.mjs PACKAGE_FOLDER SPRITES OUTPUT OPTIONS_JSON
import { readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';

const [library, sprites, output, options] = process.argv.slice(2);
const { packAsync } = createRequire(import.meta.url)(library);

const start = performance.now();
const images = readdirSync(sprites).map((path) => ({
  path,
  contents: readFileSync(join(sprites, path)),
}));
for (const { name, buffer } of await packAsync(images, JSON.parse(options))) {
  writeFileSync(join(output, name), buffer);
}
console.log(performance.now() - start);

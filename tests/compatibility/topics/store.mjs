// What outlives the program that made it: a store, and signed URLs. stored.json lists both.
import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { output, withServer } from '../harness/program.mjs';
import { read, readJson } from '../harness/releases.mjs';

export async function fillStore(place) {
  rmSync(join(place.folder, 'store'), { recursive: true, force: true });
  await withServer(place, { flags: ['--store', 'store'] }, async (server) => {
    for (const [path, file] of Object.entries(readJson(place.folder, 'stored.json').files)) {
      const { status, body } = await server.send({
        method: 'PUT',
        path,
        body: read(place.folder, file),
      });
      if (status !== 201) throw new Error(`PUT ${path} gave ${body}`);
    }
  });
}

export async function sign(place, url, ...flags) {
  const { signingKey } = readJson(place.folder, 'stored.json');
  return (await output(place, 'sign', url, '--signing-key', signingKey, ...flags)).trim();
}

// Calls `use(name, response)` for each of the signed URLs.
export function fetchSigned(place, urls, use) {
  const { signingKey } = readJson(place.folder, 'stored.json');
  return withServer(
    place,
    { flags: ['--store', 'store', '--signing-key', signingKey] },
    async (server) => {
      for (const [name, url] of Object.entries(urls)) {
        await use(name, await server.send({ path: url.replace(/^https:\/\/[^/]*/, '') }));
      }
    },
  );
}

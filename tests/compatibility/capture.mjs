// usage: node tests/compatibility/capture.mjs BINARY
// Records what a release does, in the folder that is named after its version. That folder must hold
// the inputs: documents/, requests.json, commands.json, sheets.json, stored.json and what they name.
// Run it once, with the released binary, and commit the folder.
import { rmSync } from 'node:fs';
import { join, resolve } from 'node:path';
import { output, withServer } from './harness/program.mjs';
import { filesUnder, inCopyOf, readJson, root, write } from './harness/releases.mjs';
import { observeCommands, observeFlags } from './topics/commands.mjs';
import { observeDocuments } from './topics/documents.mjs';
import { observeHttp } from './topics/http.mjs';
import { makeSheets } from './topics/sheets.mjs';
import { fetchSigned, fillStore, sign } from './topics/store.mjs';

if (process.argv.length !== 3) throw new Error('usage: capture.mjs BINARY');
const binary = resolve(process.argv[2]);
const [release] = (await output({ binary, folder: root }, '--version')).match(/\d+\.\d+\.\d+/);
const place = { binary, folder: join(root, release) };
const answers = join(place.folder, 'answers');

// A line for each answer keeps the files short, and easy to search.
function record(name, values) {
  const lines = Object.entries(values).map((pair) =>
    pair.map((part) => JSON.stringify(part)).join(': '),
  );
  write(join(answers, `${name}.json`), `{\n${lines.join(',\n')}\n}\n`);
}

async function recordContracts() {
  const routes = { schema: '/v1/schema', 'sheet-schema': '/v1/sheets/schema' };
  await withServer(place, {}, async (server) => {
    for (const [name, path] of Object.entries(routes)) {
      write(join(answers, `${name}.json`), (await server.send({ path })).body);
    }
  });
}

async function recordGoldens() {
  for (const file of filesUnder(join(place.folder, 'documents'))) {
    if (file.includes('.golden')) rmSync(join(place.folder, 'documents', file));
  }
  await output(place, 'test', 'documents', '--store', 'store', '--update');
}

async function recordSignedUrls() {
  const urls = {};
  for (const [name, { url, expires }] of Object.entries(
    readJson(place.folder, 'stored.json').urls,
  )) {
    urls[name] = await sign(place, url, ...(expires ? ['--expires', String(expires)] : []));
  }
  record('signed', urls);
  await fetchSigned(place, urls, (name, { body }) =>
    write(join(answers, `signed/${name}.png`), body),
  );
}

rmSync(answers, { recursive: true, force: true });
await recordContracts();
await fillStore(place);
await recordGoldens();
await recordSignedUrls();
await makeSheets(place, 'answers/sheets');
const topics = {
  documents: observeDocuments,
  http: observeHttp,
  flags: observeFlags,
  commands: observeCommands,
};
for (const [name, observe] of Object.entries(topics)) {
  record(name, await inCopyOf(release, binary, (copy) => observe(copy, join(answers, name))));
}

// What rendering each document gives besides its pixels: sizes, times, warnings, counts and files.
import { join } from 'node:path';
import { describeImage } from '../harness/describe.mjs';
import { withServer } from '../harness/program.mjs';
import { filesUnder, read, write } from '../harness/releases.mjs';

export function documentNames(folder) {
  return filesUnder(join(folder, 'documents')).flatMap(
    (file) => file.match(/^(.*)\.test\.json$/)?.[1] ?? [],
  );
}

// Faster drawing changes every count but `nodes`, so the others are only on record.
function describeFrame({ time, trace, stats: { nodes, ...counts } }) {
  delete counts.ms;
  const ids = new Set(trace.filter(({ id }) => id).map(({ id, pointer }) => `${id} at ${pointer}`));
  return { time, nodes, ids: [...ids], batched: !counts.batchBreaks.off, mayChange: counts };
}

async function observeDocument(server, name, body, filesFolder) {
  const render = async (query) => (await server.send({ method: 'POST', path: `/v1/render${query}`, body })).body;
  const { frames = [], warnings = [], ...rest } = JSON.parse(await render('?response=json&trace=true'));
  const answer = {
    ...rest,
    warnings: { atMostThese: warnings.map(({ code, pointer }) => `${code} at ${pointer}`) },
    frames: frames.map(describeFrame),
  };
  const document = JSON.parse(body);
  if (!document.output && !document.frames) return answer;
  const file = await render('');
  const image = describeImage(file);
  if (document.output) write(join(filesFolder, `${name}.${image?.format}`), file);
  // A better encoder may fit a higher quality into the same bytes.
  const maxBytes = document.output?.maxBytes;
  return { ...answer, file: maxBytes ? { format: image?.format, fits: file.length <= maxBytes } : image };
}

export async function observeDocuments(place, filesFolder) {
  const answers = {};
  await withServer(place, { flags: ['--assets', 'documents', '--store', 'store'] }, async (server) => {
    for (const name of documentNames(place.folder)) {
      const body = read(place.folder, `documents/${name}.test.json`);
      answers[name] = await observeDocument(server, name, body, filesFolder);
    }
  });
  return answers;
}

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

export async function observeDocuments(place, filesFolder) {
  const answers = {};
  await withServer(
    place,
    { flags: ['--assets', 'documents', '--store', 'store'] },
    async (server) => {
      for (const name of documentNames(place.folder)) {
        const body = read(place.folder, `documents/${name}.test.json`);
        const render = (query) => server.send({ method: 'POST', path: `/v1/render${query}`, body });
        const {
          frames = [],
          warnings = [],
          ...rest
        } = JSON.parse((await render('?response=json&trace=true')).body);
        answers[name] = {
          ...rest,
          warnings: { atMostThese: warnings.map(({ code, pointer }) => `${code} at ${pointer}`) },
          frames: frames.map(describeFrame),
        };
        const document = JSON.parse(body);
        if (!document.output && !document.frames) continue;
        const file = (await render('')).body;
        const image = describeImage(file);
        const maxBytes = document.output?.maxBytes;
        // A better encoder may fit a higher quality into the same bytes.
        answers[name].file = maxBytes
          ? { format: image?.format, fits: file.length <= maxBytes }
          : image;
        if (document.output) write(join(filesFolder, `${name}.${image?.format}`), file);
      }
    },
  );
  return answers;
}

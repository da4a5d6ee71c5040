import assert from 'node:assert/strict';
import { test } from 'node:test';
import { tempFolder } from '../harness/files.mjs';
import { startServer } from '../harness/offstage.mjs';

test('a missing file is blamed on the right source, or on the lack of one', async (t) => {
  const folder = tempFolder(t).path();
  const sources = `photos=${folder},logos=${folder}`;
  const server = await startServer(t, ['--assets', folder, '--source', sources]);
  for (const [src, detail] of [
    ['photos:a.png', /^cannot open "photos:a.png" in the source "photos": [^;]*$/],
    ['photo:a.png', /; no --source is named "photo", only photos, logos$/],
    ['s3://bucket/a.png', /with --source NAME=s3:\/\/bucket\/prefix$/],
    ['art/a:b.png', /in the asset folder: [^;]*$/],
  ]) {
    const document = { width: 1, height: 1, scene: { type: 'image', src } };
    const { text } = await server.send('POST', '/v1/render', JSON.stringify(document));
    const problem = JSON.parse(text);
    assert.equal(problem.code, 'asset_not_found');
    assert.match(problem.detail, detail);
  }
});

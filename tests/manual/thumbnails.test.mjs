// Runs the shell blocks of the thumbnails guide, with S3 and Google on loopback, and looks at what
// they leave.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { test } from 'node:test';
import { tempFolder } from '../harness/files.mjs';
import { freeAddress, listen } from '../harness/loopback.mjs';
import { pathWithBinary, runOffstage } from '../harness/offstage.mjs';
import { startS3, withoutS3 } from '../s3/minio.mjs';
import { shellBlocksOf } from './manual.mjs';

const blocks = shellBlocksOf('docs/guides/thumbnails.md').map(({ script }) => script);

function startFontService(t) {
  const font = readFileSync(execFileSync('fc-match', ['-f', '%{file}', 'Noto Serif']).toString());
  return listen(t, ({ url, headers }, response) => {
    const sheet = `@font-face {\n  font-family: 'Lobster';
      src: url(http://${headers.host}/s/lobster.ttf) format('truetype');\n}\n`;
    const body = { '/css2?family=Lobster': sheet, '/s/lobster.ttf': font }[url];
    response.writeHead(body ? 200 : 404).end(body);
  });
}

test('the recipes of the thumbnails guide', { skip: withoutS3 }, async (t) => {
  const folder = tempFolder(t);
  const draw = (name, document) => {
    const source = folder.write('source.json', document);
    const { stderr } = runOffstage('render', source, '-o', folder.path(name));
    assert.equal(stderr, '');
    return folder.read(name);
  };
  const subject = { type: 'ellipse', x: 700, y: 180, width: 240, height: 240, fill: '#e02020' };
  const photo = draw('upload.jpg', { width: 1000, height: 600, background: '#406080', draw: [subject] });
  draw('nobody.png', { width: 200, height: 200, background: '#00c000' });
  folder.write('logo.svg', '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 1"><path d="M0 0H2V1H0" fill="#fff"/></svg>');
  const s3 = await startS3(t);
  await s3.put('photos/2026/dog.jpg', photo);
  await s3.put('photos/avatars/ada', photo);

  const address = await freeAddress();
  const script = blocks
    .join('')
    .replaceAll('127.0.0.1:8080', address)
    .replaceAll('https://fonts.googleapis.com', await startFontService(t));
  const hosts = new Set([...script.matchAll(/https?:\/\/([^/:]+)/g)].map((match) => match[1]));
  assert.deepEqual([...hosts], ['127.0.0.1']);
  // The server stays until standard input is closed.
  const wrapped = `trap 'kill $(jobs -p); wait' EXIT\n${script}\necho finished; read -r _ || true`;
  const shell = spawn('bash', ['-eo', 'pipefail', '-c', wrapped], {
    cwd: folder.path(),
    env: {
      ...s3.env,
      PATH: pathWithBinary,
      OFFSTAGE_LISTEN: address,
      OFFSTAGE_STORE: folder.path('store'),
      OFFSTAGE_WORKERS: '1',
      no_proxy: '127.0.0.1',
    },
  });
  const ended = once(shell, 'exit');
  t.after(() => shell.stdin.end() && ended);
  let log = '';
  const finished = new Promise((resolve) => {
    shell.stderr.on('data', (text) => (log += text));
    shell.stdout.on('data', (text) => text.includes('finished') && resolve(true));
  });
  assert.equal(await Promise.race([finished, ended]), true, log);

  const inspect = async (body) =>
    (await fetch(`http://${address}/v1/inspect?colors=true`, { method: 'POST', body })).json();
  const shapeOf = async (bytes) => {
    const { format, width, height } = await inspect(bytes);
    return `${format} ${width}x${height}`;
  };
  const assertColor = async (name, [x, y], expected) => {
    const src = `data:;base64,${folder.read(name).toString('base64')}`;
    const pixel = { width: 1, height: 1, draw: [{ type: 'image', src, crop: [x, y, 1, 1] }] };
    const found = Buffer.from((await inspect(draw('pixel.png', pixel))).color.slice(1), 'hex');
    assert.ok(expected.every((level, i) => Math.abs(level - found[i]) <= 6), `${name}: ${[...found]}`);
  };

  await t.test('proxy', async () => {
    assert.equal(await shapeOf(folder.read('dog.webp')), 'webp 400x240');
    await assertColor('dog.webp', [328, 120], [0xe0, 0x20, 0x20]);
  });

  await t.test('srcset', async () => {
    const html = folder.read('dog.html').toString().replaceAll('&amp;', '&');
    const urls = [...html.matchAll(/(http\S+) \d+w/g)].map((match) => match[1]);
    const get = async (url, accept) => (await fetch(url, { headers: { accept } })).arrayBuffer();
    assert.deepEqual(
      [await shapeOf(await get(urls[0], 'image/avif,image/webp')),
        await shapeOf(await get(urls[1], 'image/webp')),
        await shapeOf(await get(urls[2], '*/*'))],
      ['avif 320x192', 'webp 640x384', 'jpeg 1000x600'],
    );
    assert.equal((await fetch(urls[0].replace('w=320', 'w=321'))).status, 403);
    const names = new Set(folder.read('widths.zip').toString('latin1').match(/image-\d+w\.webp/g));
    assert.deepEqual([...names], ['image-320w.webp', 'image-640w.webp', 'image-1280w.webp']);
  });

  await t.test('avatar', async () => {
    assert.equal(await shapeOf(folder.read('ada.png')), 'png 96x96');
    await assertColor('ada.png', [80, 48], [0xe0, 0x20, 0x20]);
    await assertColor('ada.png', [52, 48], [0xe0, 0x20, 0x20]);
    await assertColor('new.png', [48, 48], [0, 0xc0, 0]);
  });

  await t.test('watermark', async () => {
    assert.equal(await shapeOf(folder.read('marked.webp')), 'webp 1000x600');
    await assertColor('marked.webp', [795, 495], [179, 191, 204]);
    await assertColor('marked.webp', [772, 540], [0x40, 0x60, 0x80]);
    await assertColor('marked.webp', [994, 594], [0x40, 0x60, 0x80]);
  });

  await t.test('placeholder', async () => {
    assert.deepEqual(JSON.parse(folder.read('dog.json')), await inspect(photo));
    const tiny = await (await fetch(folder.read('dog.uri').toString())).arrayBuffer();
    assert.equal(await shapeOf(tiny), 'webp 16x10');
  });

  await t.test('Google fonts', () => {
    const document = JSON.parse(folder.read('templates/card.json'));
    Object.assign(document, { params: null, fonts: null });
    Object.assign(document.scene, { text: 'Hello', font: 'Noto Serif' });
    draw('serif.png', document);
    assert.equal(runOffstage('diff', folder.path('serif.png'), folder.path('card.png')).status, 0);
  });
});

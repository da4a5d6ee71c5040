// Runs the shell blocks of each page, in a folder that has the files which they name.
import assert from 'node:assert/strict';
import { cpSync, existsSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { inProject, projectText, tempFolder } from '../harness/files.mjs';
import { runOrFail, serve } from '../harness/offstage.mjs';
import { captures, flagsIn, helpOfCommands, pages, runBlocks, shellBlocksOf } from './manual.mjs';

const TESTED_ELSEWHERE = [
  'docs/getting-started.md',
  'docs/guides/batches.md',
  'docs/guides/thumbnails.md',
];

// The blocks that are not run here. The last two tests still check their flags and paths.
const NOT_RUN = [
  /\b(scripts\/|cmake |ninja |build\/|build-sanitize\/|node tests\/)/, // They build or test the project.
  /\b(docker|buildah|kubectl) /, // They need an engine or a cluster.
  /\b(npm|pip) /, // tests/clients packs the clients.
  /s3:\/\//, // tests/s3 has a bucket.
  /--device gpu/,
  /offstage pack assets\/sprites/, // It measures other people's art.
];

const CARD = {
  params: {
    title: { type: 'string', default: 'Title' },
    avatar: { type: 'asset', optional: true },
    tags: { type: 'list', default: [] },
  },
  width: 64,
  height: 32,
  scene: { type: 'text', text: '{{title}}' },
};

function writeFiles(folder) {
  const samples = inProject('tests/compatibility/1.0.0/documents/assets');
  const card = folder.write('card.json', CARD);
  runOrFail('render', card, '-o', folder.path('card.golden.png'));
  const files = [
    [CARD, 'cards/a.json cards/b.json templates/card.json pictures/card.test.json'],
    [{ width: 8, height: 8, frames: { count: 2 } }, 'spinner.json'],
    [{ sprites: [{ name: 'hero', src: 'hero.png' }] }, 'job.json'],
    [folder.read('card.golden.png'), 'pictures/card.golden.png before.png after.png logo.png hero.png'],
    [folder.read('card.golden.png'), 'images/logo.png shots/checkout/cart.png'],
    [folder.read('card.golden.png'), 'art/hero/walk_1.png art/hero/walk_2.png art/red_flag.png'],
    [readFileSync(join(samples, 'images/baseline.jpg')), 'photo.jpg me.jpg IMG_0412.jpg'],
    [readFileSync(join(samples, 'images/animated.gif')), 'fire.gif'],
    [readFileSync(join(samples, 'atlases/format-3.plist')), 'old/ui.plist'],
    [readFileSync(join(samples, 'atlases/page.png')), 'old/page.png'],
    [readFileSync(inProject('tests/fuzz/seeds/aseprite/rgba.aseprite')), 'hero.aseprite'],
  ];
  for (const [content, names] of files) names.split(' ').forEach((name) => folder.write(name, content));
}

test('the commands of the manual run', async (t) => {
  const files = tempFolder(t);
  writeFiles(files);
  const origin = await serve(t, '--templates', files.path('templates'));
  await fetch(`${origin}/v1/assets/photo.jpg`, { method: 'PUT', body: files.read('photo.jpg') });

  for (const page of pages.filter((page) => !TESTED_ELSEWHERE.includes(page))) {
    const blocks = shellBlocksOf(page).filter(({ script }) => !NOT_RUN.some((kind) => kind.test(script)));
    if (blocks.length === 0) continue;
    await t.test(page, async (t) => {
      const folder = tempFolder(t);
      // This guide starts from nothing.
      if (page !== 'docs/guides/golden-tests.md') cpSync(files.path(), folder.path(), { recursive: true });
      symlinkSync(inProject('examples'), folder.path('examples'));
      await runBlocks(blocks, folder, new URL(origin).host);
    });
  }
});

test('every flag after a command is one that it takes', () => {
  const text = pages.map(projectText).join('\n');
  const unknown = helpOfCommands().flatMap(([command, help]) => {
    const known = flagsIn(help);
    const uses = captures(text, new RegExp(`(?:offstage|scripts/run) ${command} ([^\`\n]*)`, 'g'));
    return uses.filter((use) => flagsIn(use).some((flag) => !known.includes(flag)));
  });
  assert.deepEqual(unknown, []);
});

test('every file of the project that the manual names exists', () => {
  const path = /(?<![\w/.-])((?:scripts|tests|docker|examples|clients|protocol|renderer|server|docs)\/[\w./-]*\w)/g;
  const textOf = (page) => projectText(page).replace(/^```yaml.*?^```/gms, '');
  const named = pages.flatMap((page) => captures(textOf(page), path).map((name) => [page, name]));
  assert.ok(named.length > 100);
  const missing = named.filter(([, name]) => !name.includes('NAME') && !existsSync(inProject(name)));
  assert.deepEqual(missing.map((pair) => pair.join(': ')), []);
});

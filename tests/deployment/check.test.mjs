import assert from 'node:assert/strict';
import { test } from 'node:test';
import { inProject, tempFolder } from '../harness/files.mjs';
import { runOffstage } from '../harness/offstage.mjs';

const examples = inProject('examples');
const image = (src, more) => ({ type: 'image', src, ...more });
const document = (children, more) => ({ width: 50, height: 50, scene: { children }, ...more });
const needsTitle = { params: { title: 'string' } };

// Each line of standard error, as "FILE KIND CODE POINTER".
function check(folder, ...args) {
  const { status, stdout, stderr } = runOffstage('check', '--assets', examples, ...args);
  const lines = stderr.replaceAll(`${folder.path()}/`, '').trim().split('\n').filter(Boolean);
  const brief = (line) => line.match(/(\S+): (note|\w+ \w+)(?: at (\S+):)?/).slice(1).join(' ');
  return { status, stdout, found: lines.map((line) => brief(line).trim()) };
}

test('sound documents and templates pass', (t) => {
  const folder = tempFolder(t);
  folder.write('plain.json', document([image('assets/items.json', { frame: 'gem' })]));
  folder.write(
    'deep/template.json',
    document(
      [
        image('{{src}}'),
        image('assets/items.json', { frame: '{{title}}' }),
        image('texture:src'),
        { type: 'mesh', src: 'assets/rocket.glb' },
      ],
      {
        params: { title: 'string', src: 'asset' },
        textures: { src: { width: 4, height: 4 } },
        fonts: [{ family: 'Arcade', src: 'assets/arcade.fnt' }],
      },
    ),
  );
  folder.write('.git/broken.json', '{');
  folder.write('node_modules/broken.json', '{');
  assert.deepEqual(check(folder, folder.path()), {
    status: 0,
    stdout: '2 documents checked, 0 with errors\n',
    found: [],
  });
});

test('every mistake is named, in branches that no default reaches too', (t) => {
  const folder = tempFolder(t);
  const keys = [[0, 'assets/items.json'], [9, 'later.png']];
  const files = {
    animated: document([image('assets/items.json', { frame: 'gem', animate: { src: { keys } } })]),
    assets: document(
      [
        image('absent.png', { if: 'title' }),
        image('hello.json', { frame: 'gem' }),
        image('assets/items.json', { frame: 'gum' }),
        image('store:absent.png'),
        image('../outside.png'),
        image('{{photo}}', { fallback: 'spare.png' }),
      ],
      { params: { title: 'string', photo: { type: 'asset', default: 'default.png' } } },
    ),
    field: document([{ type: 'text', text: '{{title}}', siez: 3 }], needsTitle),
    font: document([], { ...needsTitle, fonts: [{ family: 'A', src: 'hello.golden.png' }] }),
    good: document([image('hello.golden.png', { width: 9 })]),
    placeholder: document([{ type: 'text', text: '{{titel}}' }], needsTitle),
    syntax: '{"width": 1,',
  };
  for (const [name, json] of Object.entries(files)) folder.write(`${name}.json`, json);
  assert.deepEqual(check(folder, folder.path(), '--store', folder.path('store')), {
    status: 2,
    stdout: '7 documents checked, 6 with errors\n',
    found: [
      'animated.json error asset_not_found /scene/children/0/animate/src/keys/1/1',
      'assets.json error asset_not_found /params/photo/default',
      'assets.json error asset_not_found /scene/children/0/src',
      'assets.json error unsupported_format /scene/children/1/src',
      'assets.json error asset_not_found /scene/children/2/src',
      'assets.json error asset_not_found /scene/children/3/src',
      'assets.json error asset_forbidden /scene/children/4/src',
      'assets.json error asset_not_found /scene/children/5/fallback',
      'field.json error unknown_key /scene/children/0/siez',
      'font.json error unsupported_format /fonts/0/src',
      'placeholder.json error invalid_value /scene/children/0/text',
      'syntax.json error invalid_json',
    ],
  });
});

test('warnings and notes do not fail, and nothing to check does', (t) => {
  const folder = tempFolder(t);
  const atlas = folder.write('atlas/atlas.json', { frames: {}, meta: {} });
  assert.equal(runOffstage('check', folder.path('atlas')).status, 2);
  assert.equal(runOffstage('check', atlas).status, 2);
  assert.equal(runOffstage('check', folder.path('absent.json')).status, 2);

  folder.write('card/render.json', document([{ type: 'text', text: 'a', font: 'Absent Sans' }]));
  const { status, found } = check(folder, folder.path());
  assert.equal(status, 0);
  assert.deepEqual(found, [
    'atlas/atlas.json note',
    'card/render.json warning unknown_font /scene/children/0',
    'card/render.json note',
  ]);
});

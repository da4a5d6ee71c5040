import assert from 'node:assert/strict';
import { existsSync, readdirSync } from 'node:fs';
import { basename, dirname, join } from 'node:path';
import { test } from 'node:test';
import { inProject, projectText, tempFolder } from '../harness/files.mjs';
import { runOffstage } from '../harness/offstage.mjs';
import { captures, flagsIn, helpOfCommands, pages } from './manual.mjs';

const proseOf = (page) => projectText(page).replace(/^```.*?^```/gms, '');

// As GitHub makes them.
const anchorsOf = (page) =>
  captures(proseOf(page), /^#+ (.*)/gm).map((heading) =>
    heading.toLowerCase().replace(/[^\p{L}\p{N} _-]/gu, '').replaceAll(' ', '-'),
  );

function leadsSomewhere(page, link) {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(inProject(target)) && (!anchor || anchorsOf(target).includes(anchor));
}

test('every link, anchor and picture exists', () => {
  const broken = pages.flatMap((page) =>
    captures(proseOf(page), /\]\((?!https?:)([^)\s]+)\)/g)
      .filter((link) => !leadsSomewhere(page, link))
      .map((link) => `${page}: ${link}`),
  );
  assert.deepEqual(broken, []);
});

test('the README lists every page, and no two have one name', () => {
  const listed = captures(projectText('README.md'), /\]\((docs\/[^)#]+)\)/g);
  assert.deepEqual(pages.filter((page) => !listed.includes(page)), ['README.md']);
  assert.equal(new Set(pages.map((page) => basename(page))).size, pages.length);
});

// A node or a draw list gets a document round it. Null for JSON that is none of these.
function asDocument(json) {
  const size = { width: 200, height: 200 };
  if (json.scene || json.draw) return { ...size, ...json };
  if (Array.isArray(json)) return { ...size, draw: json };
  if (json.stops) return { ...size, background: json };
  return json.type ? { ...size, scene: json } : null;
}

// Gives a value to each param that needs one.
function withDefaults(document) {
  for (const param of Object.values(document.params ?? {})) {
    if (param.type === 'string') param.default ??= 'Text';
  }
  return document;
}

test('every JSON example parses, and those that draw do so without a warning', (t) => {
  const folder = tempFolder(t);
  const files = pages.flatMap((page) =>
    captures(projectText(page), /^```json\n(.*?)^```/gms)
      .map((text) => asDocument(JSON.parse(text)))
      .filter(Boolean)
      .map((document, i) => folder.write(`${page}-${i}.json`, withDefaults(document))),
  );
  const assets = inProject('examples');
  const run = runOffstage('render', ...files, '--assets', assets, '-o', folder.path('pictures/'));
  assert.equal(run.stderr, '');
  assert.equal(run.status, 0);
});

test('every flag in the help is in the manual', () => {
  const documented = flagsIn(pages.map(projectText).join('\n'));
  const offered = helpOfCommands().flatMap(([, help]) => flagsIn(help));
  assert.deepEqual(offered.filter((flag) => !documented.includes(flag)), []);
});

test('the table of errors has the codes and statuses of the source', () => {
  const pairs = (path, pattern) =>
    [...projectText(path).matchAll(pattern)].map(([, code, status]) => `${code} ${status}`).sort();
  const inSource = pairs('protocol/base/error.cpp', /\{"([a-z_]+)", (\d{3}),/g);
  assert.ok(inSource.includes('invalid_json 400'));
  assert.deepEqual(pairs('docs/reference/errors.md', /^\| `([a-z_]+)` \| (\d{3}) \|/gm), inSource);
});

test('the table of warnings has the codes of the source', () => {
  const source = projectText('protocol/base/error.cpp').match(/nameOf\(WarningCode.*?^\}/ms)[0];
  const section = projectText('docs/reference/errors.md').match(/^## Warnings.*?^## /ms)[0];
  const inSource = captures(source, /return "([a-z_]+)"/g).sort();
  assert.ok(inSource.includes('missing_glyph'));
  assert.deepEqual(captures(section, /^\| `([a-z_]+)` \|/gm).sort(), inSource);
});

test('the architecture page names every folder of the product', () => {
  const text = projectText('docs/architecture.md');
  const missing = ['protocol', 'renderer', 'server'].flatMap((parent) =>
    readdirSync(inProject(parent), { withFileTypes: true })
      .filter((entry) => entry.isDirectory())
      .map((entry) => `${parent}/${entry.name}`)
      .filter((folder) => !text.includes(`\`${folder}\``)),
  );
  assert.deepEqual(missing, []);
});

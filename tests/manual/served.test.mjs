// The manual as the server gives it, to someone who has no token and no source.
import assert from 'node:assert/strict';
import { basename } from 'node:path';
import { test } from 'node:test';
import { serve } from '../harness/offstage.mjs';
import { captures, pages as files } from './manual.mjs';

const names = files.filter((file) => file.startsWith('docs/')).map((file) => basename(file, '.md'));

test('the served manual', async (t) => {
  const origin = await serve(t, '--token', 'a-token');
  const pages = new Map();
  for (const name of names) {
    const response = await fetch(`${origin}/manual/${name}`);
    assert.equal(response.status, 200, name);
    assert.doesNotMatch(response.headers.get('content-security-policy'), /script-src|unsafe|\*/);
    pages.set(name, await response.text());
  }
  const leadsSomewhere = (link, from) => {
    const [name, anchor] = link.split('#');
    return pages.get(name || from)?.includes(anchor ? ` id="${anchor}"` : '');
  };

  await t.test('has every page that it links to, and loads no other file', () => {
    for (const [name, html] of pages) {
      const links = captures(html, /<a href="(?!https?:|\.\.\/")([^"]*)"/g);
      assert.ok(links.length >= names.length);
      assert.deepEqual(links.filter((link) => !leadsSomewhere(link, name)), [], name);
      assert.deepEqual(captures(html, /<img src="(?!data:image\/)([^"]*)"/g), [], name);
    }
  });

  await t.test('has every section that the playground links to', async () => {
    const sections = captures(await (await fetch(origin)).text(), /"manual":"([^"]*)"/g);
    assert.ok(sections.includes('layout#fields'));
    const all = [...sections, 'errors#errors', 'errors#warnings'];
    assert.deepEqual(all.filter((section) => !leadsSomewhere(section)), []);
  });

  await t.test('names its pages when asked for another', async () => {
    const response = await fetch(`${origin}/manual/documents.md`);
    assert.equal(response.status, 404);
    assert.match((await response.json()).detail, /pages: .*documents,/);
  });
});

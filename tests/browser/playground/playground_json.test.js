// The playground's reading and editing of JSON text, against JSON.parse. It needs no browser.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { cursorAt } from '../../../server/playground/page/json/cursor.js';
import { applyEdits, editBetween, withItem, writeJson } from '../../../server/playground/page/json/edits.js';
import { memberAt } from '../../../server/playground/page/json/places.js';
import { parseTree } from '../../../server/playground/page/json/tree.js';
import { paramsOf, withDefaults, withValue } from '../../../server/playground/page/params/values.js';
import { examplePaths, projectText } from '../../harness/files.mjs';

const ODD = '{"a/b~": [[], {}, [{"": null}]], "\\"}{:,\\\\": "\\n\\\\", "__proto__"\n\t:\n-1e3, "draw": null}';
const texts = examplePaths()
  .map(projectText)
  .flatMap((text) => [text, JSON.stringify(JSON.parse(text))])
  .concat(ODD);

function* descendants(value, names = []) {
  for (const [name, child] of value instanceof Object ? Object.entries(value) : []) {
    yield [[...names, name], child];
    yield* descendants(child, [...names, name]);
  }
}

test('a pointer leads to its value, and a cursor in that value leads back', () => {
  for (const text of texts) {
    const root = parseTree(text);
    for (const [names, expected] of descendants(JSON.parse(text))) {
      const pointer = names.map((name) => `/${name.replaceAll('~', '~0').replaceAll('/', '~1')}`).join('');
      const { start, end } = memberAt(root, pointer).value;
      assert.deepEqual(JSON.parse(text.slice(start, end)), expected, pointer);
      assert.deepEqual(cursorAt(text, root, end).path.map(({ name }) => name), names);
    }
  }
});

test('text that is cut short has the cursor on the same path', () => {
  for (const text of [texts[0], ODD]) {
    const pathAt = (some, offset) => cursorAt(some, parseTree(some), offset).path.slice(0, -1).map(({ name }) => name);
    for (let end = 1; end < text.trimEnd().length; ++end) {
      assert.deepEqual(pathAt(text.slice(0, end), end), pathAt(text, end), text.slice(0, end));
    }
  }
});

test('an edit changes what it should, and nothing else', () => {
  const item = { text: 'a,\n  "b"', list: [1, [], {}] };
  assert.equal(writeJson(item), '{"text": "a,\\n  \\"b\\"", "list": [1, [], {}]}');
  let templates = 0;
  for (const text of texts) {
    const expected = JSON.parse(text);
    const longer = withItem(text, 'draw', item);
    assert.deepEqual(JSON.parse(longer), { ...expected, draw: [...(expected.draw ?? []), item] });
    assert.equal(applyEdits(longer, [editBetween(longer, text)]), text);

    const params = paramsOf(text);
    const values = params.reduce((all, param) => withValue(all, param, item.text), {});
    for (const { name, ...declared } of params) expected.params[name] = { ...declared, default: item.text };
    assert.deepEqual(JSON.parse(withDefaults(text, params, values)), expected);
    templates += Math.sign(params.length);
  }
  assert.ok(templates > 10);
});

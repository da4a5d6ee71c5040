// Checks the fixtures and the rules of comparison themselves. It does not run the binary.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { receiptOf } from './harness/describe.mjs';
import { breaks } from './harness/promises.mjs';
import { filesUnder, read, readJson, releases, root } from './harness/releases.mjs';
import { featuresOffered, featuresUsed } from './harness/schema.mjs';

// A release needs inputs only for what it added, so those of the releases before it count too.
function inputsUpTo(release, pattern) {
  return releases
    .filter((other) => other.localeCompare(release, 'en', { numeric: true }) <= 0)
    .flatMap((other) => filesUnder(join(root, other)).map((file) => [other, file]))
    .filter(([, file]) => pattern.test(file))
    .map((path) => readJson(root, ...path));
}

function assertAllUsed(schema, values) {
  const unused = featuresOffered(schema);
  assert.ok(unused.size > 0);
  for (const value of values) {
    for (const [feature] of featuresUsed(schema, value)) unused.delete(feature);
  }
  assert.deepEqual([...unused], []);
}

for (const release of releases) {
  const answer = (name) => readJson(root, release, `answers/${name}.json`);

  test(`${release}: the documents use every field, choice and form of its schema`, () =>
    assertAllUsed(answer('schema'), inputsUpTo(release, /^documents\/[^/]*\.json$/)));

  test(`${release}: so do the sheet jobs`, () =>
    assertAllUsed(answer('sheet-schema'), inputsUpTo(release, /\.job\.json$/)));

  test(`${release}: every route of its OpenAPI is called`, () => {
    const called = inputsUpTo(release, /^requests\.json$/)
      .flatMap((servers) => Object.values(servers))
      .flatMap(({ requests }) => Object.values(requests).map(({ send }) => send.split('?')[0]));
    const routes = Object.entries(answer('http')['open: openapi'].body).flatMap(([path, methods]) =>
      Object.keys(methods)
        .filter((method) => method !== 'parameters')
        .map((method) => new RegExp(`^${method.toUpperCase()} ${path.replace('{name}', '.+')}$`)),
    );
    assert.ok(routes.length > 0);
    assert.deepEqual(
      routes.filter((route) => !called.some((line) => route.test(line))),
      [],
    );
  });

  test(`${release}: its own binary wrote the goldens`, () => {
    const folder = join(root, release, 'documents');
    const goldens = filesUnder(folder).filter((file) => file.includes('.golden'));
    const writers = new Set(goldens.map((file) => receiptOf(read(folder, file)).release));
    assert.deepEqual([...writers], [release]);
  });
}

test('an answer may gain, and may not lose or change', () => {
  for (const [then, allowed, refused] of [
    [{ a: 1 }, { a: 1, b: 2 }, { b: 1 }],
    [{ a: [{ b: 1 }] }, { a: [{ b: 1, c: 2 }] }, { a: [{ b: '1' }] }],
    [[1], [1], [1, 2]],
    [{ atLeast: 5 }, { atLeast: 6 }, { atLeast: 4 }],
    [{ atMostThese: ['a'] }, { atMostThese: [] }, { atMostThese: ['a', 'b'] }],
    [{ atLeastThese: ['a'] }, { atLeastThese: ['b', 'a'] }, { atLeastThese: ['b'] }],
    [{ inThisOrder: ['a', 'b'] }, { inThisOrder: ['a', 'c', 'b'] }, { inThisOrder: ['b', 'a'] }],
    [{ mayChange: 1 }, { mayChange: 2 }, {}],
  ]) {
    assert.deepEqual(breaks(then, allowed), []);
    assert.equal(breaks(then, refused).length, 1, JSON.stringify(refused));
  }
});

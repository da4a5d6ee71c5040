// What a later release owes to a recorded answer.
import assert from 'node:assert/strict';
import { join } from 'node:path';
import { test } from 'node:test';
import { binary } from '../../harness/offstage.mjs';
import { isObject } from './describe.mjs';
import { run } from './program.mjs';
import { filesUnder, inCopyOf, readJson, releases } from './releases.mjs';

const show = JSON.stringify;
const missingFrom = (items, wanted) => wanted.filter((item) => !items.includes(item));

function firstOutOfOrder(then, now) {
  let next = 0;
  return then.filter((item) => (next = now.indexOf(item, next) + 1) === 0).slice(0, 1);
}

// Keys of a recorded answer whose values need not stay equal. Each rule lists what is wrong.
const RULES = new Map([
  ['atLeast', (then, now) => (now >= then ? [] : [`fell from ${then} to ${now}`])],
  ['atMostThese', (then, now) => missingFrom(then, now).map((item) => `gained ${show(item)}`)],
  ['atLeastThese', (then, now) => missingFrom(now, then).map((item) => `lost ${show(item)}`)],
  ['inThisOrder', (then, now) => firstOutOfOrder(then, now).map((item) => `lost ${show(item)}`)],
  ['mayChange', () => []],
]);

// A line for each thing that was lost or changed. An object may gain keys.
export function breaks(then, now, path = '') {
  if (isObject(then) && isObject(now)) {
    return Object.entries(then).flatMap(([key, value]) => {
      if (!Object.hasOwn(now, key)) return [`${path}/${key} is gone`];
      if (!RULES.has(key)) return breaks(value, now[key], `${path}/${key}`);
      return RULES.get(key)(value, now[key]).map((wrong) => `${path} ${wrong}`);
    });
  }
  if (Array.isArray(then) && Array.isArray(now) && then.length === now.length) {
    return then.flatMap((item, index) => breaks(item, now[index], `${path}/${index}`));
  }
  return then === now ? [] : [`${path} was ${show(then)} and is ${show(now)}`];
}

export function assertKept(then, now) {
  const found = breaks(then, now);
  assert.ok(found.length === 0, found.join('\n'));
}

// The same allowance as `offstage test` gives to the golden of an earlier release.
export async function assertLooksTheSame(place, then, now) {
  const { status, stdout, stderr } = await run(place, ['diff', then, now, '--pixelmatch', '0.1']);
  assert.equal(status, 0, `${now}: ${stdout}${stderr}`);
}

// Calls `check(t, place)` as one test for each release, in a copy of its folder.
export function testEachRelease(title, check) {
  for (const release of releases) {
    test(`${release}: ${title}`, { timeout: 600_000 }, (t) =>
      inCopyOf(release, binary, (place) => check(t, place)),
    );
  }
}

// Observes a topic again, and holds each answer and each picture against the recorded one.
export function testTopic(name, observe) {
  testEachRelease(name, async (t, place) => {
    const now = await observe(place, join(place.folder, 'observed'));
    for (const [key, then] of Object.entries(readJson(place.folder, `answers/${name}.json`))) {
      await t.test(key, () => assertKept(then, now[key]));
    }
    const files = filesUnder(join(place.folder, 'answers', name));
    for (const file of files.filter((path) => /\.(png|jpg|webp)$/.test(path))) {
      await t.test(file, () =>
        assertLooksTheSame(place, join('answers', name, file), join('observed', file)),
      );
    }
  });
}

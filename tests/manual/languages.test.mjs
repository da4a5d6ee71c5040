// The one example that shows emoji. Their artwork belongs to the installed font, and Noto Color
// Emoji redraws some in most versions.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { fileURLToPath } from 'node:url';
import { runOffstage } from '../browser/harness.js';

const example = (name) => fileURLToPath(new URL(`../../examples/${name}`, import.meta.url));
const tolerance = ['--tolerance', '2'];
// The hands, the two people and the flags. The text between them must stay where it is.
const redrawn = ['378,604,92,34', '526,604,62,34', '652,604,92,34'];

test('the languages example matches its golden, but for artwork of another emoji font', () => {
  const whole = runOffstage('test', example('languages.json'), ...tolerance, '--json');
  if (whole.status === 0) return;

  const { causes } = JSON.parse(whole.stdout).tests[0].frames[0].diff;
  assert.ok(causes.some(({ name }) => name === 'Noto Color Emoji Regular'), whole.stdout);
  const pictures = [example('languages.golden.png'), example('languages.json')];
  const ignored = redrawn.flatMap((box) => ['--ignore', box]);
  const rest = runOffstage('diff', ...pictures, ...tolerance, ...ignored);
  assert.equal(rest.status, 0, rest.stdout + rest.stderr);
});

// The HTML report of `offstage test`.
import { inBothBrowsers } from '../both_browsers.js';
import { accepting } from './accepting.js';
import { contrast } from './contrast.js';
import { moving } from './moving.js';
import { onAPhone } from './phone.js';
import { writeReport } from './suite.js';
import { viewing } from './viewing.js';

inBothBrowsers('the report', async (t, open) => {
  const report = writeReport(t);
  await t.test('its pictures', (t) => viewing(t, open, report));
  await t.test('moving through it', (t) => moving(t, open, report));
  await t.test('accepting changes', (t) => accepting(t, open));
  await t.test('on a phone', (t) => onAPhone(t, open, report));
  await t.test('has text of enough contrast when light', (t) => contrast(t, open, report, false));
  await t.test('has text of enough contrast when dark', (t) => contrast(t, open, report, true));
});

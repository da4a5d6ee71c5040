// The HTML report of `offstage test`.
import { inBothBrowsers } from './both_browsers.js';
import { accepting } from './report/accepting.js';
import { moving } from './report/moving.js';
import { colors, onAPhone } from './report/phone.js';
import { writeReport } from './report/suite.js';
import { viewing } from './report/viewing.js';

inBothBrowsers('the report', async (t, open) => {
  const report = writeReport(t);
  await t.test('its pictures', (t) => viewing(t, open, report));
  await t.test('moving through it', (t) => moving(t, open, report));
  await t.test('accepting changes', (t) => accepting(t, open));
  await t.test('on a phone', (t) => onAPhone(t, open, report));
  await t.test('has text of enough contrast when light', (t) => colors(t, open, report, false));
  await t.test('has text of enough contrast when dark', (t) => colors(t, open, report, true));
});

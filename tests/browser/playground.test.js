import { inBothBrowsers } from './both_browsers.js';
import { serve } from './harness.js';
import { drafts } from './playground/drafts.js';
import { files } from './playground/files.js';
import { inspecting } from './playground/inspecting.js';
import { params } from './playground/params.js';
import { phone } from './playground/phone.js';
import { rendering } from './playground/rendering.js';
import { saving } from './playground/saving.js';
import { writing } from './playground/writing.js';

const PARTS = { rendering, writing, params, files, saving, drafts, inspecting, phone };

// One file, so that each browser starts once. Arguments pick parts by name.
inBothBrowsers('the playground', async (t, open) => {
  const origin = await serve(t);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    await t.test(name, (part) => PARTS[name](part, open, origin));
  }
});

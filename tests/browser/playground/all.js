import { serve } from '../../harness/offstage.mjs';
import { inBothBrowsers } from '../both_browsers.js';
import { drafts } from './drafts.js';
import { files } from './files.js';
import { inspecting } from './inspecting.js';
import { params } from './params.js';
import { phone } from './phone.js';
import { rendering } from './rendering.js';
import { saving } from './saving.js';
import { writing } from './writing.js';

const PARTS = { rendering, writing, params, files, saving, drafts, inspecting, phone };

// One file, so that each browser starts once. Arguments pick parts by name.
inBothBrowsers('the playground', async (t, open) => {
  const origin = await serve(t);
  for (const name of process.argv.length > 2 ? process.argv.slice(2) : Object.keys(PARTS)) {
    await t.test(name, (part) => PARTS[name](part, open, origin));
  }
});

import assert from 'node:assert/strict';
import { test } from 'node:test';
import { serve } from '../../harness/offstage.mjs';
import { openPage } from '../chromium.js';

test('a browser posts a document and decodes the picture', async (t) => {
  const page = await openPage(t);
  await page.goto(`${await serve(t)}/v1/info`);
  const pixels = await page.evaluate(async () => {
    const draw = [{ type: 'rect', x: 1, width: 1, height: 1, fill: '#4338ca' }];
    const body = JSON.stringify({ width: 2, height: 1, draw });
    const response = await fetch('/v1/render', { method: 'POST', body });
    const context = new OffscreenCanvas(2, 1).getContext('2d');
    context.drawImage(await createImageBitmap(await response.blob()), 0, 0);
    return [...context.getImageData(0, 0, 2, 1).data];
  });
  assert.deepEqual(pixels, [0, 0, 0, 0, 0x43, 0x38, 0xca, 255]);
});

// What a user does with the playground, and what they then see.
import assert from 'node:assert/strict';
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { PNG } from 'pngjs';
import { pngOf } from '../pictures.js';

export const RED = [255, 0, 0, 255];
export const BLUE = [0, 0, 255, 255];
export const RED_SQUARE = '{"width": 4, "height": 4, "background": "#ff0000"}';

export const swatch = (colour, side = 8) => pngOf(side, side, () => colour);

export const until = (page, condition, ...args) => page.waitForFunction(condition, { polling: 25 }, ...args);
export const textOf = async (page, selector) => (await page.texts(selector)).join('');
export const untilText = (page, selector, part) =>
  until(page, (where, what) => [...document.querySelectorAll(where)].some((one) => one.textContent.includes(what)), selector, part);

// The answer is shown, and the draft is written.
export const settled = (page) =>
  until(page, () => !document.querySelector('[aria-busy=true]') && document.getElementById('picture').complete);

export async function visit(page, url) {
  const response = await page.goto(url);
  await settled(page);
  return response;
}

// Calls a method of the editor.
export const editor = (page, method, ...args) =>
  page.$eval('.CodeMirror', (element, name, values) => JSON.stringify(element.CodeMirror[name](...values) ?? null), method, args)
    .then(JSON.parse);

// Replaces the text, and leaves the cursor at its first "|", or else at its end.
export async function write(page, document) {
  const text = typeof document === 'string' ? document : JSON.stringify(document);
  await page.$eval('.CodeMirror', ({ CodeMirror: view }, marked) => {
    view.setValue(marked.replace('|', ''));
    view.setCursor(view.posFromIndex(marked.includes('|') ? marked.indexOf('|') : marked.length));
    view.focus();
  }, text);
}

export async function render(page, document) {
  await write(page, document);
  await settled(page);
}

export async function choose(page, name) {
  await page.select('#draft', name);
  await settled(page);
}

export async function press(page, selector) {
  await page.click(selector);
  await settled(page);
}

export async function retype(page, selector, text) {
  await page.click(selector);
  await page.chord('Control', 'a');
  await page.keyboard.press('Backspace');
  await page.keyboard.type(text);
  await settled(page);
}

export async function chooseFiles(page, button, ...paths) {
  const [chooser] = await Promise.all([page.waitForFileChooser(), page.click(button)]);
  await chooser.accept(paths);
}

// `files` is {NAME: bytes or text}. No driver can drag from the desktop in both browsers.
export async function drop(page, selector, files) {
  const plain = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]]);
  const browserActs = await page.$eval(selector, (target, entries) => {
    const dataTransfer = new DataTransfer();
    for (const [name, bytes] of entries) dataTransfer.items.add(new File([new Uint8Array(bytes)], name));
    const options = { dataTransfer, bubbles: true, cancelable: true };
    return ['dragover', 'drop'].map((type) => target.dispatchEvent(new DragEvent(type, options)));
  }, plain);
  assert.deepEqual(browserActs, [false, false], 'the browser would leave the page');
}

export async function shownBytes(page) {
  return Buffer.from((await page.$eval('#picture', (image) => image.src)).split(',')[1], 'base64');
}

export const firstPixel = async (page) => [...PNG.sync.read(await shownBytes(page)).data.subarray(0, 4)];

export const boxOf = (page, selector) =>
  page.$eval(selector, (element) => ({ ...element.getBoundingClientRect().toJSON() }));

// Whether all of it is in the window, with nothing over its middle.
export const isInView = (page, selector) =>
  page.$eval(selector, (element) => {
    const { left, top, right, bottom, height } = element.getBoundingClientRect();
    const inside = height > 0 && left >= 0 && top >= 0 && right <= innerWidth + 1 && bottom <= innerHeight + 1;
    return inside && element.contains(document.elementFromPoint((left + right) / 2, (top + bottom) / 2));
  });

export async function copyCommand(page) {
  await page.clipboard(); // Chromium is given its permission here.
  await page.$eval('#notice', (notice) => notice.replaceChildren());
  await page.click('#copy');
  await untilText(page, '#notice', 'Copied');
  return page.clipboard();
}

// Returns its exit status.
export async function runInShell(command, folder, env = {}) {
  const options = { cwd: folder.path(), env: { ...process.env, ...env }, stdio: ['pipe', 'ignore', 'ignore'] };
  const shell = spawn('sh', options);
  shell.stdin.end(command);
  return (await once(shell, 'exit'))[0];
}

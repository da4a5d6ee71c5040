// @ts-check
import { curlCommand } from './curl.js';
import { byId } from './dom.js';
import { Editor } from './editor.js';
import { placeAt, placeFinder } from './json_text.js';
import { Picture } from './picture.js';
import { showCalls, showStats } from './report.js';

/**
 * @typedef {import('./picture.js').Remark} Remark
 * @typedef {import('./picture.js').Rendering} Rendering
 */

const TYPING_PAUSE_MS = 150;
const MAX_LISTED_WARNINGS = 50;
// Relative, so that a proxy may serve the page under a prefix.
const RENDER_URL = new URL('v1/render', location.origin + location.pathname);

// Keeps the picture and the report in step with the text.
class Playground {
  #examples = byId('example', HTMLSelectElement);
  #token = byId('token', HTMLInputElement);
  #result = byId('result', HTMLElement);
  #editor = new Editor(() => {
    this.#renderSoon(TYPING_PAUSE_MS);
    this.#keepDraft();
  });
  #picture = new Picture(
    ({ stats, trace }) => {
      showStats(stats);
      showCalls(trace, (call) => this.#picture.isolate(call), (pointer) => this.#goTo(pointer));
    },
    (pointer) => this.#goTo(pointer),
  );
  #request = new AbortController();
  #timer = 0;
  #shown = { text: '', mediaType: 'image/png' };

  start() {
    this.#examples.addEventListener('change', () => this.#openExample());
    this.#token.addEventListener('input', () => this.#renderSoon(TYPING_PAUSE_MS));
    byId('copy', HTMLElement).addEventListener('click', () => this.#copyCommand());
    byId('close', HTMLElement).onclick = () => byId('copy-dialog', HTMLDialogElement).close();
    byId('reset', HTMLElement).addEventListener('click', () => {
      sessionStorage.removeItem(this.#draftKey);
      this.#openExample();
    });
    this.#examples.value = sessionStorage.getItem('example') ?? '';
    this.#examples.selectedIndex = Math.max(0, this.#examples.selectedIndex);
    this.#openExample();
  }

  get #draftKey() {
    return `draft of ${this.#examples.value}`;
  }

  #openExample() {
    const draft = sessionStorage.getItem(this.#draftKey);
    this.#editor.text = draft ?? this.#examples.selectedOptions[0].dataset.text ?? '';
    byId('reset', HTMLButtonElement).disabled = draft === null;
    this.#renderSoon(0);
    sessionStorage.setItem('example', this.#examples.value);
  }

  #keepDraft() {
    byId('reset', HTMLButtonElement).disabled = false;
    sessionStorage.setItem(this.#draftKey, this.#editor.text);
  }

  /** @param {number} delay */
  #renderSoon(delay) {
    this.#request.abort();
    this.#request = new AbortController();
    this.#result.ariaBusy = 'true';
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => this.#render(this.#request.signal), delay);
  }

  /** @param {AbortSignal} signal */
  async #render(signal) {
    const { text } = this.#editor;
    const answer = await this.#post(text, signal);
    if (signal.aborted) return;
    const rendered = 'frames' in answer;
    if (rendered) {
      this.#shown = { text, mediaType: answer.mediaType };
      this.#picture.show(answer);
      this.#showRemarks('warning', answer.warnings.slice(0, MAX_LISTED_WARNINGS));
    } else {
      this.#showRemarks('error', [answer]);
    }
    this.#token.ariaInvalid = String(!rendered && answer.status === 401);
    this.#result.classList.toggle('stale', !rendered);
    this.#result.ariaBusy = 'false';
  }

  /**
   * @param {string} body
   * @param {AbortSignal} signal
   * @returns {Promise<Rendering | Remark & {status?: number}>}
   */
  async #post(body, signal) {
    // fetch() throws on some characters. No token holds them, nor the space put in their place.
    const token = this.#token.value.replace(/[^!-~]/g, ' ').trim();
    const headers = token ? { Authorization: `Bearer ${token}` } : undefined;
    try {
      const url = `${RENDER_URL}?response=json&trace=true`;
      const response = await fetch(url, { method: 'POST', body, headers, signal });
      if (!response.headers.get('Content-Type')?.includes('json')) {
        throw new Error(`status ${response.status}, and no JSON`);
      }
      const answer = await response.json();
      if (response.status === 401) {
        answer.detail = token
          ? 'The token in the field above is not this server’s.'
          : 'Enter this server’s token in the field above.';
      }
      return answer;
    } catch (error) {
      return { code: 'no answer', pointer: '', detail: `The request failed (${error})` };
    }
  }

  /**
   * @param {string} severity
   * @param {Remark[]} remarks
   */
  #showRemarks(severity, remarks) {
    const { text } = this.#editor;
    const find = placeFinder(text);
    const problems = remarks.map(({ code, pointer, detail }) => {
      const position = code === 'invalid_json' && detail.match(/line (\d+), column (\d+)/);
      const place = position
        ? placeAt(text, Number(position[1]), Number(position[2]))
        : find(pointer, code.endsWith('_key'));
      return { severity, code, detail, place };
    });
    this.#editor.showProblems(problems);
  }

  /** @param {string} pointer */
  #goTo(pointer) {
    const { text } = this.#editor;
    if (text === this.#shown.text) this.#editor.select(placeFinder(text)(pointer || '/background'));
  }

  async #copyCommand() {
    const needsToken = this.#token.value.trim() !== '' || this.#token.ariaInvalid === 'true';
    const command = curlCommand(RENDER_URL, this.#editor.text, this.#shown.mediaType, needsToken);
    const button = byId('copy', HTMLElement);
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = 'Copied';
      setTimeout(() => (button.textContent = 'Copy as curl'), 1500);
    } catch {
      // Over plain HTTP, only a page on loopback has a clipboard.
      const area = byId('command', HTMLTextAreaElement);
      area.value = command;
      byId('copy-dialog', HTMLDialogElement).showModal();
      area.select();
    }
  }
}

new Playground().start();

// @ts-check
import { byId, onClick } from './dom.js';
import { Drafts } from './drafts/drafts.js';
import { DraftMenu } from './drafts/menu.js';
import { offerCompletion } from './editor/completion.js';
import { Editor } from './editor/editor.js';
import { followCursor } from './editor/help.js';
import { Problems } from './editor/problems.js';
import { Intake } from './files/intake.js';
import { UploadList } from './files/upload_list.js';
import { memberAt } from './json/places.js';
import { hideNotice } from './notice.js';
import { offerPanes, showPane } from './panes.js';
import { ParamPanel } from './params/panel.js';
import { paramsOf, withDefaults } from './params/values.js';
import { offerExports } from './request/exports.js';
import { Renderer } from './request/renderer.js';
import { Result } from './result/result.js';

const TYPING_PAUSE_MS = 150;

// Joins the parts. A change goes to the open draft, the draft to each part and to the server, and
// the server's answer to the result.
class Playground {
  #token = byId('token', HTMLInputElement);
  #drafts = new Drafts((draft) => this.#showDraft(draft));
  #editor = new Editor(
    (text) => text !== this.#drafts.current.text && this.#drafts.change({ text }),
  );
  #problems = new Problems(this.#editor);
  #menu = new DraftMenu(this.#drafts);
  #uploads = new UploadList(this.#drafts);
  #params = new ParamPanel(this.#drafts, new Intake(this.#drafts));
  #result = new Result((pointer) => this.#goTo(pointer));
  #renderer = new Renderer({
    onStart: () => this.#result.showBusy(),
    onSlow: () => this.#result.showSlow(),
    onOutcome: (outcome) => this.#showOutcome(outcome),
  });
  #shownName = '';
  #textToSend = '';

  async start() {
    followCursor(this.#editor);
    offerCompletion(this.#editor, () => this.#drafts.current.files.map(({ name }) => name));
    offerExports(() => this.#renderer.latest());
    offerPanes();
    this.#token.addEventListener('input', () => this.#render(TYPING_PAUSE_MS));
    const retry = () => this.#render(0);
    onClick('retry', retry);
    this.#editor.view.addKeyMap({ 'Ctrl-Enter': retry, 'Cmd-Enter': retry });
    await this.#drafts.load();
    document.body.inert = false;
  }

  /** @param {import('./drafts/drafts.js').Draft} draft */
  #showDraft(draft) {
    const { name, text, values, files } = draft;
    const isAnother = name !== this.#shownName;
    this.#shownName = name;
    if (isAnother) {
      hideNotice();
      this.#result.clear();
      this.#problems.show('error', []);
    }
    this.#editor.show(name, text);
    this.#menu.show(draft);
    this.#uploads.show(files);
    // While the text does not parse, the inputs stay as they are.
    const params = paramsOf(text);
    if (params || isAnother) this.#params.show(params ?? [], values);
    this.#textToSend = withDefaults(text, params ?? [], values);
    this.#render(isAnother ? 0 : TYPING_PAUSE_MS);
  }

  /** @param {number} delay */
  #render(delay) {
    const { name, files } = this.#drafts.current;
    // fetch() throws on some characters. No token holds them, nor the space put in their place.
    const token = this.#token.value.replace(/[^!-~]/g, ' ').trim();
    this.#renderer.render(name, { text: this.#textToSend, files, token }, delay);
  }

  /** @param {import('./request/renderer.js').Outcome} outcome */
  #showOutcome({ answer }) {
    const rendered = 'frames' in answer;
    const needsToken = !rendered && answer.code === 'unauthorized';
    if (rendered) this.#problems.show('warning', answer.warnings);
    else this.#problems.show('error', [answer]);
    this.#params.markInvalid(rendered ? '' : answer.pointer);
    this.#token.ariaInvalid = String(needsToken);
    if (needsToken) showPane('menu', true);
    this.#result.show(rendered ? answer : undefined);
  }

  /** @param {string} pointer */
  #goTo(pointer) {
    const value = memberAt(this.#editor.root, pointer || '/background')?.value;
    if (!value) return;
    showPane('stats', false);
    this.#editor.view.refresh();
    this.#editor.select(...this.#editor.rangeOf(value));
  }
}

new Playground().start();

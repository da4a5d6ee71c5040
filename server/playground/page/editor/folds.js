// @ts-check
import { button } from '../dom.js';

const MIN_FOLDED_LENGTH = 2000;
const SHOWN_LENGTH = 40;

/**
 * Hides most of each long run of characters, such as a data: URI, until it is clicked. Laying out
 * megabytes of one line would take seconds for every key.
 * @param {import('codemirror').Doc} doc
 * @param {import('codemirror').Position} from
 * @param {string[]} lines What was just inserted there.
 */
export function foldLongRuns(doc, from, lines) {
  lines.forEach((text, number) => {
    if (text.length < MIN_FOLDED_LENGTH) return;
    const line = from.line + number;
    for (const { 0: run, index } of text.matchAll(/[^\s"]+/g)) {
      if (run.length < MIN_FOLDED_LENGTH) continue;
      const start = index + (number === 0 ? from.ch : 0);
      const label = `${(run.length - SHOWN_LENGTH).toLocaleString('en')} more characters`;
      const mark = doc.markText(
        { line, ch: start + SHOWN_LENGTH },
        { line, ch: start + run.length },
        { replacedWith: button('fold', () => mark.clear(), label) },
      );
    }
  });
}

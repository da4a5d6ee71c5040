// @ts-check
// What the build put into the page.
import { byId } from './dom.js';

/** @type {{schema: import('./schema/fields.js').Schema, examples: Record<string, string>}} */
export const { schema, examples } = JSON.parse(byId('data', HTMLScriptElement).text);

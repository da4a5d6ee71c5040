// @ts-check
// The input for each type of param.
import { button, make } from '../dom.js';
import { onChosen } from '../files/intake.js';
import { writeJson } from '../json/edits.js';
import { isObject } from '../json/objects.js';

/**
 * @typedef {import('./values.js').Param} Param
 * @typedef {object} Binding
 * @property {Param} param
 * @property {unknown} value What to show at first.
 * @property {(value: unknown) => void} enter Undefined stands for no value.
 * @property {(file: File) => Promise<string>} upload Gives the file's `src`.
 */

/**
 * @param {string} type
 * @param {object} properties
 * @returns {HTMLInputElement}
 */
function input(type, properties) {
  return Object.assign(make('input', ''), { type }, properties);
}

/**
 * What does not parse is sent as it is, for the server to say what is wrong.
 * @param {string} text
 * @returns {unknown}
 */
function parseOrKeep(text) {
  try {
    return JSON.parse(text);
  } catch {
    return text;
  }
}

/** @param {Binding} binding */
function choice({ param, value, enter }) {
  /** @type {unknown[]} */
  const choices = (param.default ?? null) === null ? [undefined, ...param.enum] : param.enum;
  const select = make('select', '', ...choices.map((one) => new Option(String(one ?? ''))));
  select.selectedIndex = choices.indexOf(value);
  select.onchange = () => enter(choices[select.selectedIndex]);
  return [select];
}

/**
 * @param {string} value
 * @param {(text: string) => void} onInput
 */
function textArea(value, onInput) {
  const rows = Math.min(3, value.split('\n').length);
  const area = Object.assign(make('textarea', ''), { value, rows });
  area.oninput = () => onInput(area.value);
  return area;
}

/** @type {Record<string, (binding: Binding) => HTMLElement[]>} */
const CONTROLS = {
  string({ param, value, enter }) {
    const leftOut = param.optional && (param.default ?? null) === null;
    return [textArea(String(value ?? ''), (text) => enter(!text && leftOut ? undefined : text))];
  },

  number({ param, value, enter }) {
    const { min = '', max = '' } = param;
    const field = input('number', { value: String(value ?? ''), step: 'any', min, max });
    field.placeholder = String(param.default ?? '');
    field.oninput = () => enter(field.value === '' ? undefined : field.valueAsNumber);
    return [field];
  },

  boolean({ value, enter }) {
    const box = input('checkbox', { checked: value === true, indeterminate: value === undefined });
    box.onchange = () => enter(box.checked);
    return [box];
  },

  color({ param, value, enter }) {
    const field = input('text', { value: String(value ?? ''), placeholder: param.default ?? '' });
    const picker = input('color', { ariaLabel: `Pick ${param.name}` });
    const follow = () => (picker.value = asHex(field.value || field.placeholder));
    follow();
    field.oninput = () => {
      follow();
      enter(field.value.trim() || undefined);
    };
    picker.oninput = () => enter((field.value = picker.value));
    return [field, picker];
  },

  asset({ param, value, enter, upload }) {
    const field = input('text', { value: String(value ?? ''), placeholder: param.default ?? '' });
    field.setAttribute('list', 'file-names');
    field.oninput = () => enter(field.value.trim() || undefined);
    const chooser = input('file', { hidden: true });
    onChosen(chooser, async ([file]) => enter((field.value = await upload(file))));
    return [field, button('', () => chooser.click(), 'Choose'), chooser];
  },

  list({ param, value, enter }) {
    const type = (isObject(param.items) ? param.items.type : (param.items ?? 'string')) ?? 'object';
    const isText = ['string', 'color', 'asset'].includes(type);
    const lines = (Array.isArray(value) ? value : []).map((item) =>
      isText ? item : writeJson(item),
    );
    const area = textArea(lines.join('\n'), (text) => {
      const items = text.split('\n').filter((line) => line.trim() !== '');
      enter(isText ? items : items.map(parseOrKeep));
    });
    area.placeholder = isText ? 'An item on each line' : 'An item on each line, as JSON';
    return [area];
  },
};

/**
 * A picker takes only #rrggbb, and a canvas turns any CSS colour into pixels.
 * @param {string} colour
 */
function asHex(colour) {
  const context = new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!context) return '#000000';
  context.fillStyle = colour;
  context.fillRect(0, 0, 1, 1);
  const channels = [...context.getImageData(0, 0, 1, 1).data.subarray(0, 3)];
  return `#${channels.map((channel) => channel.toString(16).padStart(2, '0')).join('')}`;
}

/**
 * @param {Binding} binding
 * @returns {HTMLElement} A row with the param's name and its input.
 */
export function paramRow(binding) {
  const { name, type, enum: choices } = binding.param;
  const control = Object.hasOwn(CONTROLS, type) ? CONTROLS[type] : CONTROLS.string;
  const parts = (Array.isArray(choices) && type !== 'list' ? choice : control)(binding);
  parts[0].setAttribute('name', name);
  return make('label', '', make('code', '', name), make('span', '', ...parts));
}

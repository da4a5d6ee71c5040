// @ts-check
import { button } from '../dom.js';
import { nameOf } from './commands.js';

/**
 * @typedef {import('../request/client.js').Command} Command
 * @typedef {object} Actions What a list of commands can do.
 * @property {(wanted: ((command: Command) => boolean) | undefined) => void} outline
 * @property {(pointer: string) => void} goTo
 */

/**
 * A button that outlines some commands while it is pointed at, and goes to a drawable's text.
 * @param {Actions} actions
 * @param {string} pointer
 * @param {(command: Command) => boolean} wanted
 * @param {...(Node | string)} children
 */
export function linkTo(actions, pointer, wanted, ...children) {
  const link = button('', () => actions.goTo(pointer), ...children);
  link.onpointerenter = link.onfocus = () => actions.outline(wanted);
  link.onpointerleave = () => actions.outline(undefined);
  link.onblur = () => link.matches(':hover') || actions.outline(undefined);
  return link;
}

/**
 * @param {Actions} actions
 * @param {Command} command
 */
export function drawableLink(actions, command) {
  const { pointer } = command;
  return linkTo(actions, pointer, (other) => other.pointer === pointer, nameOf(command));
}

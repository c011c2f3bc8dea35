// Reads replies as a model would, in any contender's syntax.
import type { Contender, Control } from './contender';

/** How far a nameless control may stand before its text, in characters. */
const NEAR = 200;

/** A control with the ref that `reply` gave it. A script can get a ref in no other way. */
export function shownIn(whole: string, control: Control, { name: contender, refAt }: Contender) {
  const reply = presentLines(whole).join('\n');
  const { role, name } = control;
  const words = name.replace(/[^\w\s]/g, '\\$&');
  const named = reply.search(new RegExp(`\\b${role} \\\\?"${words}`));
  const index = named >= 0 ? named : reply.search(new RegExp(`\\b${role}\\s(?:(?!${role})[^]){0,${NEAR}}?${words}`));
  const ref = index >= 0 && refAt(reply, index);
  if (!ref) throw new Error(`${contender} showed no ${role} for "${name}" in:\n${reply.slice(0, 4000)}`);
  return { ...control, ref };
}

/** Without the lines that a list of changes gives as removed. Some replies hold their lines in a JSON string. */
function presentLines(reply: string) {
  return reply.split(/\n|\\n/).filter((line) => !/^(?:- +- |gone: )/.test(line));
}

/** The state that a reply gives a checkbox, if it gives one. */
export function showsChecked(reply: string, ref: string) {
  const line = presentLines(reply).findLast((line) => new RegExp(`^(?=.*\\bcheckbox(?!")).*\\b${ref}\\b`).test(line));
  return line === undefined ? undefined : /\bchecked\b(?!=false)/.test(line);
}

/** Whether a reply gives a field this value, beside its ref or as its selected option. An echo of the call is not enough. */
export function showsValue(reply: string, ref: string, value: string) {
  const field = new RegExp(`(?<!@)\\b${ref}\\b`);
  const option = `option "${value}" [selected]`;
  return presentLines(reply).some((line) => (line.includes(value) && field.test(line)) || line.includes(option));
}

/** Whether a reply shows TodoMVC's count of open items. The number is an element of its own. */
export function showsItemsLeft(reply: string, count: number) {
  return presentLines(reply).some((line) => new RegExp(`"${count}\\\\?"|\\b${count} items left`).test(line));
}

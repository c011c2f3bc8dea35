// Turns a name into the value that a page offers for it.
import { isRefusal, refuse, type Choice } from '@sitebridge/protocol';
import { textOf } from '@sitebridge/site-tools';
import type { Failure } from '../answers';

const CHOICES_LISTED = 15;
const TRUTHS: Readonly<Record<string, RegExp>> = { true: /^(?:yes|1)$/i, false: /^(?:no|0)$/i };

function plain(text: string): string {
  return text.trim().toLowerCase();
}

/** The first that fits any choice decides. */
const RULES: readonly ((choice: Choice, wanted: string) => boolean)[] = [
  ({ label }, wanted) => label === wanted,
  ({ value }, wanted) => value === wanted,
  ({ label }, wanted) => plain(label) === plain(wanted),
  ({ value }, wanted) => plain(value) === plain(wanted),
  // A filter may say how many rows it has.
  ({ label }, wanted) => plain(label.replace(/^[\d,]+ | \(?[\d,]+\)?$/, '')) === plain(wanted),
  // A person is often shown by two names.
  ({ label }, wanted) => plain(label.replace(/ ?\(.*\)$/, '')) === plain(wanted),
  ({ label, value }, wanted) =>
    /^(?:true|false)$/.test(wanted) && [label, value].some((text) => TRUTHS[wanted]?.test(text)),
];

export function chooseOne(param: string, given: unknown, choices: readonly Choice[]): Choice | Failure {
  const wanted = textOf(given);
  const matches = RULES.map((rule) => choices.filter((choice) => rule(choice, wanted))).find(({ length }) => length);
  const [first] = matches ?? [];
  if (first && matches?.every(({ value }) => value === first.value)) return first;
  const near = choices.filter(({ label }) => plain(label).includes(plain(wanted)));
  const named = (matches ?? (near.length ? near : choices)).filter(({ value }) => value);
  const listed = [...new Map(named.map(({ value, label }) => [value, label ? `${label} (${value})` : value])).values()];
  return {
    ...(first
      ? refuse('ambiguous_target', `${param} names several of the page's choices. Give the value of one.`)
      : refuse('not_found', `${param} names none of the page's choices. Give one of them.`)),
    said: listed.slice(0, CHOICES_LISTED).join(', ') + (listed.length > CHOICES_LISTED ? ', …' : ''),
  };
}

/** A text with commas is a list, unless it names one choice as it stands. */
export function chooseMany(param: string, given: unknown, choices: readonly Choice[]): Choice[] | Failure {
  const chosen = [given].flat().flatMap((item) => {
    const whole = chooseOne(param, item, choices);
    if (!isRefusal(whole) || whole.code !== 'not_found') return whole;
    return textOf(item)
      .split(',')
      .filter(plain)
      .map((part) => chooseOne(param, part.trim(), choices));
  });
  return chosen.find(isRefusal) ?? (chosen as Choice[]);
}

import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { describe } from '../reading/outline';
import { optionLabel } from '../survey/fields';
import { tidy } from '../survey/names';
import type { Control } from '../survey/parts';
import type { Secrets } from '../survey/secrets';
import { announceEdit } from './fill';

function findOption(
  control: Control,
  select: HTMLSelectElement,
  wanted: string,
  secrets: Secrets,
): HTMLOptionElement | Refusal {
  // Matching the label as it was shown keeps this from being a way to guess a withheld one.
  const label = (option: HTMLOptionElement): string => secrets.text(optionLabel(option));
  const rules = [
    (option: HTMLOptionElement) => label(option) === tidy(wanted),
    (option: HTMLOptionElement) => label(option).toLowerCase() === tidy(wanted).toLowerCase(),
    (option: HTMLOptionElement) => secrets.text(option.value) === wanted,
  ];
  const [option, ...rivals] = rules.map((rule) => [...select.options].filter(rule)).find((found) => found.length) ?? [];
  const what = `${JSON.stringify(wanted)} in ${describe(control)}`;
  if (!option)
    return refuse(
      'value_rejected',
      `There is no option ${what}. List its options with read_page and target e${control.ref}.`,
    );
  if (rivals.some((rival) => rival.value !== option.value)) {
    const values = [option, ...rivals].map(({ value }) => JSON.stringify(secrets.text(value))).join(', ');
    return refuse('ambiguous_target', `Several options match ${what}. Give one of their values: ${values}.`);
  }
  return option.matches(':disabled')
    ? refuse('target_disabled', `The option ${what} is disabled. Choose another.`)
    : option;
}

export function findOptions(
  control: Control,
  element: HTMLSelectElement,
  value: string,
  secrets: Secrets,
): HTMLOptionElement[] | Refusal {
  const wanted = element.multiple ? value.split(/\r?\n/).filter((line) => line.trim()) : [value];
  const found = wanted.map((label) => findOption(control, element, label, secrets));
  return found.find(isRefusal) ?? (found as HTMLOptionElement[]);
}

export function select(element: HTMLSelectElement, chosen: readonly HTMLOptionElement[]): void {
  element.focus();
  if (element.multiple) for (const option of element.options) option.selected = chosen.includes(option);
  else element.selectedIndex = chosen[0]?.index ?? -1;
  announceEdit(element);
}

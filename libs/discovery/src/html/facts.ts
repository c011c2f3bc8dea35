// What is kept of a page while Learn is on: its structure and its addresses, with none of what it shows or holds.
import { bareAddress, isSecretName, words } from '@sitebridge/policy';
import type {
  Choice,
  FormLocator,
  ServedButton,
  ServedField,
  ServedFilter,
  ServedForm,
  ServedForms,
  ServedLists,
} from '@sitebridge/protocol';
import { methodOf } from '@sitebridge/site-tools';
import { snakeCase } from '../names';

export interface InputFacts {
  readonly name: string;
  readonly label: string;
  readonly kind: ServedField['kind'];
  readonly format?: string;
  readonly options?: readonly string[];
  /** It must be filled, and comes empty. */
  readonly required?: boolean;
}

export type ButtonFacts = ServedButton & Pick<FormLocator, 'method'>;

export interface FormFacts extends Pick<ServedForm, 'action' | 'place' | 'needs'>, Pick<FormLocator, 'method'> {
  readonly buttons: readonly ButtonFacts[];
  readonly inputs: readonly InputFacts[];
  /** It came with text in it. */
  readonly isFilled: boolean;
  /** A script fills some of its fields. */
  readonly isScripted: boolean;
}

export interface ListFacts {
  readonly selector: string;
  readonly isTable: boolean;
  /** With how many of the sampled rows have something there. */
  readonly columns: readonly { readonly name: string; readonly filled: number }[];
  readonly sampled: number;
  /** The first few rows' links. */
  readonly links: readonly (readonly string[])[];
}

export interface PageFacts {
  readonly url: string;
  /** The parts of the query that say which of the site's pages it is. */
  readonly route: Readonly<Record<string, string>>;
  /** The query names a record. */
  readonly isByQuery: boolean;
  readonly lists: readonly ListFacts[];
  readonly filters: readonly InputFacts[];
  readonly forms: readonly FormFacts[];
}

const KEPT = { forms: 20, inputs: 100, buttons: 8, columns: 40, rows: 4, links: 8, options: 12, labelChars: 60 };
const ROUTE_KEY = /^(?:page|post_type|taxonomy|view|controller|module|option|r|route|tab)$/;
const RECORD_KEY = /^(?:id|post|item|record|\w+_id)$/i;
/** Choices under these names are the program's own. Under any other, they may be the names of the person's things. */
const FIXED_SET = /(?:^|_)(?:state|status|type|kind|priority|severity|visibility|role)$/;
/** One of a form's many rows: `items[12][count]`, `form-0-name`. */
const NUMBERED = /[[\-.]\d+[\]\-.]|__prefix__/;

/** `groups__id__exact` is `groups`, and `article[tag_ids][]` is `tag_ids`. */
export function plainName(field: string): string {
  const inner = /(?:\[([^\]]+)\]|\$(\w+))(?:\[\])?$/.exec(field);
  return snakeCase((inner?.[1] ?? inner?.[2] ?? field).replace(/(?:__id|__pk)?__i?exact$|_eq$/, ''));
}

function optionsOf(name: string, choices: readonly Choice[]): string[] | undefined {
  const values = [...new Set(choices.map(({ value }) => value))].filter(Boolean);
  const isFixed = FIXED_SET.test(plainName(name)) && values.every((value) => /^[a-z][a-z_-]{0,19}$/i.test(value));
  return isFixed && values.length > 1 && values.length <= KEPT.options ? values : undefined;
}

function filterFacts({ key, label, choices }: ServedFilter): InputFacts {
  const isYesOrNo = choices.length > 0 && choices.every((choice) => /^(?:yes|no|true|false)$/i.test(choice.label));
  if (!choices.length || isYesOrNo) return { name: key, label, kind: isYesOrNo ? 'boolean' : 'text' };
  return { name: key, label, kind: 'one', options: optionsOf(key, choices) };
}

function formFacts(form: ServedForm, title: string): FormFacts {
  const { place, needs, fields } = form;
  const texts = fields.flatMap(({ kind, values, barred }) =>
    kind === 'text' && !barred ? values.filter(Boolean) : [],
  );
  const named = title.split(/ [|·–-] /).length > 1 ? title.split(/ [|·–-] /).slice(0, 1) : [];
  const own = [
    ...texts.map(words).filter(({ length }) => length > 2),
    ...named.map(words).filter((name) => /\d/.test(name)),
  ];
  // "Delete Ada Lovelace" names the record, and so does a label with a number or a quotation in it.
  const isGeneral = (label: string): boolean =>
    label.length <= KEPT.labelChars &&
    !/\d{2}|[#@"“]/.test(label) &&
    !own.some((value) => ` ${words(label)} `.includes(` ${value} `));
  const inputs = fields
    .filter(({ barred, name }) => !barred && !NUMBERED.test(name) && !isSecretName(name))
    .map(({ name, label, kind, format, choices, required, values }) => ({
      ...{ name, kind, format, label: isGeneral(label) ? label : '', options: optionsOf(name, choices) },
      required: required && (kind === 'boolean' ? values[0] === 'false' : !values[0]),
    }));
  const buttons = form.buttons
    .filter(({ label, name, value }) => isGeneral(label) && isGeneral(name) && isGeneral(value))
    .map((button): ButtonFacts => ({ ...button, action: bareAddress(button.action), method: methodOf(form, button) }));
  return {
    ...{ method: methodOf(form), isScripted: Boolean(form.scripted?.length) },
    ...{ needs, action: bareAddress(form.action), isFilled: texts.length > 0 },
    place: form.buttons.length && !buttons.length ? 'script' : place,
    inputs: inputs.slice(0, KEPT.inputs),
    buttons: buttons.slice(0, KEPT.buttons),
  };
}

function listFacts(
  { selector, isTable, rows }: ServedLists['lists'][number],
  isPlain: (address: string) => boolean,
): ListFacts {
  const names = [...new Set(rows.flatMap(({ cells }) => Object.keys(cells)))].filter((name) => !isSecretName(name));
  const columns = names.map((name) => ({ name, filled: rows.filter(({ cells }) => cells[name]).length }));
  return {
    ...{ selector, isTable, sampled: rows.length },
    // A list's columns are named for its classes, and a class of one row alone may be named for the record.
    columns: columns.filter(({ filled }) => isTable || filled > 1).slice(0, KEPT.columns),
    links: rows
      .slice(0, KEPT.rows)
      .map(({ links }) => [...new Set(links.filter(isPlain).map(bareAddress))].slice(0, KEPT.links)),
  };
}

/** A form or a link whose address `redact` would alter is dropped. */
export function factsOfPage(
  address: string,
  { lists, filters }: ServedLists,
  { forms, title }: ServedForms,
  redact: (address: string) => string,
): PageFacts {
  const isPlain = (given: string): boolean => redact(bareAddress(given)) === bareAddress(given);
  const query = [...new URL(address).searchParams];
  const route = query.filter(([key, value]) => ROUTE_KEY.test(key) && /^[a-z][a-z_/-]{0,39}$/i.test(value));
  return {
    url: bareAddress(address),
    route: Object.fromEntries(route),
    isByQuery: query.some(([key]) => RECORD_KEY.test(key) && !filters.some((filter) => filter.key === key)),
    lists: lists.map((list) => listFacts(list, isPlain)),
    filters: filters.slice(0, KEPT.inputs).map(filterFacts),
    forms: forms
      .filter(({ place, needs }) => place !== 'list' && (place !== 'chrome' || needs))
      .filter((form) => [form, ...form.buttons].every(({ action }) => isPlain(action)))
      .slice(0, KEPT.forms)
      .map((form) => formFacts(form, title)),
  };
}

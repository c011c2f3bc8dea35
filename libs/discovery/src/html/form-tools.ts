// A form gives a tool that sends it, and one for each button that means something else.
import { words } from '@sitebridge/policy';
import type { FormLocator, Param } from '@sitebridge/protocol';
import type { AddressPattern } from '../addresses';
import type { Draft } from '../model';
import { singular, snakeCase, toolName } from '../names';
import type { ButtonFacts, FormFacts, InputFacts, PageFacts } from './facts';
import { mergedInputs, paramFor } from './params';
import { EDITING, holesOf, isHole, isVerb, MAKING, mayBeFetched, nounOf, partsOf, type Routes } from './routes';

const SAVING = /^(?:save|update|submit|create|add|apply|ok|yes|go|post|confirm|change)\b/;
const BACKING_OUT = /^(?:cancel|close|no|back|reset|clear)$|^(?:preview|previous|no )/;
const SIGNING = /(?:^|_)(?:log|sign)_?(?:in|on|out|off|up)(?:_|$)/;
const SETTINGS = /^(?:settings|preferences|profile|account)$/;
const LABEL_WORDS = 3;

/** One way to send a form, as one page showed it. */
export interface Sending {
  readonly key: string;
  readonly verb: string;
  readonly subject: string;
  readonly page: AddressPattern;
  readonly form: FormLocator;
  readonly edits: boolean;
  readonly inputs: readonly InputFacts[];
  readonly inDialog: boolean;
  /** It would send a record with the fields that a script fills left empty. */
  readonly blanks: boolean;
}

/** With the page's names for the page's own ids. Any other id is not a parameter. */
function actionPattern(action: string, page: AddressPattern, routes: Routes): string {
  const { url, values } = routes.patternOf(action);
  const own = Object.entries(page.values);
  let count = 0;
  return url.replace(/\{(\w+)\}/g, (_hole, name: string) => {
    const [found] = own.splice(0, own.findIndex(([, value]) => value === values[name]) + 1).slice(-1);
    return `{${found?.[0] ?? `other${++count}`}}`;
  });
}

/** A default does not make a form an edit: a refund comes with its amount filled in. */
function isEditing(form: FormFacts, page: string, { action, method }: FormLocator, label: string): boolean {
  const [pageEnd = '', actionEnd = ''] = [page, action].map((address) => partsOf(address).at(-1));
  if (!form.inputs.length || method === 'delete') return false;
  if (MAKING.test(actionEnd) || /^(?:create|add)\b/.test(label)) return false;
  if (method || EDITING.test(actionEnd)) return true;
  if (MAKING.test(pageEnd)) return false;
  const isEditPage = (EDITING.test(pageEnd) || SETTINGS.test(pageEnd)) && page.startsWith(action);
  const showsValues = form.isFilled || (form.isScripted && (isEditPage || isHole(actionEnd)));
  return /^(?:update|change)\b/.test(label) || (showsValues && (isEditPage || /^save\b/.test(label)));
}

/** `issue_time` for `/issues/{id}/times/add`, and `comment` for `/comments`. */
function subjectOf(action: string): string {
  const parts = partsOf(action);
  const hole = parts.findLastIndex(isHole);
  const beyond = hole < 0 ? [] : parts.slice(hole + 1).filter((part) => !isVerb(part));
  return beyond.length ? [recordOf(action), ...beyond.map(singular)].join('_') : nounOf(action);
}

function recordOf(address: string): string {
  return nounOf(address.includes('}') ? address.slice(0, address.lastIndexOf('}') + 1) : address);
}

function sendingBy(
  button: ButtonFacts | undefined,
  isMain: boolean,
  form: FormFacts,
  page: AddressPattern,
  routes: Routes,
): Sending | undefined {
  const action = actionPattern(button?.action ?? form.action, page, routes);
  const label = words(button?.label ?? 'submit');
  const { method } = button ?? form;
  const showsRecord = isEditing(form, page.url, { action, method }, isMain ? label : 'save');
  const edits = isMain && showsRecord;
  // A form for another record is one row's. A lone button that is not about this record belongs to the site's frame.
  const isOwn = edits || !action.includes('{other');
  if (!isOwn || (!form.inputs.length && !action.includes('{'))) return undefined;

  const makes = [page.url, action].some((address) => MAKING.test(partsOf(address).at(-1) ?? ''));
  // What is sent to a record's own address, with values in it, does not make such a record.
  const adds = SAVING.test(label) && !(form.isFilled && action.endsWith('}'));
  const isPlain = isMain && (edits || makes || adds || !snakeCase(label));
  const verb =
    method === 'delete'
      ? 'delete'
      : isPlain
        ? edits
          ? 'update'
          : 'create'
        : snakeCase(label).split('_').slice(0, LABEL_WORDS).join('_');
  // Pages carry many dialogs, and forms behind an icon, for what is seldom done.
  const isEveryday = edits || verb === 'delete' || (verb === 'create' && !action.includes('}'));
  if ((form.place === 'dialog' || button?.label === '') && !isEveryday) return undefined;
  const whole = edits && !action.includes('{') ? partsOf(action).findLast((part) => !isVerb(part)) : undefined;
  const subject = whole ?? ((isPlain ? subjectOf(action) : recordOf(action)) || nounOf(page.url));
  const pressed = button?.label && {
    label: button.label,
    ...(button.name && { name: button.name, value: button.value }),
  };
  const locator = { action, ...(method && { method }), ...(pressed && { button: pressed }) };
  return {
    key: `form ${action} ${isPlain ? verb : buttonKey({ form: locator })}`,
    ...{ verb, subject, page, edits, inDialog: form.place === 'dialog' },
    form: locator,
    blanks: showsRecord && form.isScripted,
    inputs: showsRecord && !isMain ? [] : form.inputs,
  };
}

function buttonKey({ form: { button } }: Pick<Sending, 'form'>): string {
  return button?.name ? `${button.name}=${button.value}` : words(button?.label ?? '');
}

/** Why a form gives no tool, if that is worth saying. */
function reasonAgainst({ needs, action }: FormFacts, facts: PageFacts, page: string): string | undefined {
  if (partsOf(action).some((part) => SIGNING.test(part))) return 'it signs in or out';
  if (needs) return `it needs a ${needs}`;
  if (facts.isByQuery || Object.keys(facts.route).length) return "its page is chosen by the address's query";
  return mayBeFetched(page) ? undefined : 'opening its page may itself do something';
}

export function sendingsOn(facts: PageFacts, routes: Routes, skipped: Set<string>): Sending[] {
  const page = routes.patternOf(facts.url);
  const skip = (action: string, reason: string): [] => {
    skipped.add(`The form for ${action.replace(/^.*?\/\/[^/]*/, '')}: ${reason}.`);
    return [];
  };
  const found = facts.forms.flatMap((form) => {
    if (form.place === 'script' || URL.parse(form.action)?.origin !== new URL(facts.url).origin) return [];
    const reason = reasonAgainst(form, facts, page.url);
    if (reason) return skip(routes.patternOf(form.action).url, reason);
    // Among several, a button with no label is an editor's tool.
    const labelled = form.buttons.filter(({ label }) => label || form.buttons.length === 1);
    const buttons = labelled.filter(
      ({ label, name }) => !BACKING_OUT.test(words(label)) || (name && /^close$/i.test(label)),
    );
    const main =
      buttons.find(({ label }) => SAVING.test(words(label))) ?? buttons.find(({ name }) => !name) ?? buttons[0];
    const others = buttons.filter(
      (one) => one !== main && (one.name || one.action !== form.action) && !SAVING.test(words(one.label)),
    );
    if (!main && (form.buttons.length || !form.inputs.length)) return [];
    return [main, ...others].flatMap((button) => sendingBy(button, button === main, form, page, routes) ?? []);
  });
  return found.flatMap((one) => {
    if (one.blanks) return skip(one.form.action, 'a script fills its fields, so an edit would blank them');
    const rivals = found.filter((other) => other !== one && other.key === one.key);
    if (!rivals.length) return one;
    if (rivals.some((other) => buttonKey(other) === buttonKey(one)))
      return skip(one.form.action, 'the page has several like it');
    const rest = snakeCase(one.form.button?.label ?? '').replace(/^[a-z]+_?/, '');
    return { ...one, key: `${one.key} ${buttonKey(one)}`, subject: rest || one.subject };
  });
}

/** `all` are sightings of one form. It is taken from a page of its own, where it has one, and then from where it has most fields. */
export function formTool(all: readonly [Sending, ...Sending[]]): Draft {
  const cost = ({ inDialog, page, inputs }: Sending): number =>
    Number(inDialog) * 10 + Object.keys(page.values).length + 1 / (inputs.length + 2);
  const { key, verb, subject, page, form, edits } = all.reduce((best, one) => (cost(one) < cost(best) ? one : best));
  const holes = holesOf(page);
  const taken = new Set(holes.map(({ name }) => name));
  const inputs = mergedInputs(all.flatMap((one) => (one.page.url === page.url ? one.inputs : [])));
  const params = inputs.map((input): Param => {
    const param = paramFor(input, taken);
    return {
      ...param,
      ...(param.name !== input.name && { field: input.name }),
      ...(input.required && !edits && { required: true }),
    };
  });
  const name = toolName(verb, ...subject.split('_').filter((word) => !verb.split('_').includes(word)));
  const thing = subject.replaceAll('_', ' ') || 'record';
  const description = edits
    ? `Change the named fields of one ${thing}.`
    : verb === 'create'
      ? `Add one ${thing}.`
      : `Press "${form.button?.label ?? verb}" on the ${thing}'s page.`;
  return {
    key,
    tool: {
      name,
      description,
      source: 'form',
      params: [...holes, ...params],
      steps: [{ do: 'submit', page: page.url, form, ...(edits && { edits }) }],
    },
  };
}

// HTML and XML without their secrets. The markup is written out anew, so nothing passes that was not understood.
import {
  isSecretAutocomplete,
  isSecretEntry,
  isSecretName,
  looksLikeCredential,
  WITHHELD,
  type Redactor,
} from '@sitebridge/policy';
import { Parser } from 'htmlparser2';
import { fieldLabels } from './field-labels';
import { redactCode } from './masked-code';

type Attributes = Readonly<Record<string, string>>;
type Labels = readonly string[];

const ADDRESS = /^(?:href|src|srcset|action|formaction|poster|ping|data|cite|xlink:href)$/i;
const NAMING = /^(?:name|id|key|property|itemprop|http-equiv|aria-label|placeholder)$/i;
const HOLDING = /^(?:value|content|data-value)$/i;
const FIELD = /^(?:input|textarea|select|meta|param)$/;
const CODE = /^(?:script|style)$/;
const TEMPLATE = /template|tmpl|html|handlebars|mustache/i;

/** Whether the attributes or labels call an element's value a secret. */
function namesSecret(attributes: Attributes, value: string, labels: Labels = []): boolean {
  const { type = '', autocomplete = '' } = attributes;
  if (/^(?:submit|button|reset)$/i.test(type)) return false;
  return (
    type.toLowerCase() === 'password' ||
    isSecretAutocomplete(autocomplete) ||
    labels.some(isSecretName) ||
    Object.entries(attributes).some(([key, name]) => NAMING.test(key) && isSecretEntry(name, value))
  );
}

/** Text can be prose, JSON or more markup. */
function safeText(text: string, redactor: Redactor): string {
  return redactor.text(/["']/.test(text) ? redactCode(text, redactor) : text);
}

function safeValue(name: string, attributes: Attributes, labels: Labels, redactor: Redactor): string {
  const value = attributes[name] ?? '';
  const isPrivate = 'data-private' in attributes && !/^(?:id|class|type|name)$/.test(name);
  const isNamed = NAMING.test(name) || name === 'code' ? false : isSecretEntry(name.replace(/^data-/, ''), value);
  if (isPrivate || isNamed || (HOLDING.test(name) && namesSecret(attributes, value, labels))) return WITHHELD;
  if (name.startsWith('on')) return redactCode(value, redactor);
  return safeText(ADDRESS.test(name) ? redactor.url(value) : value, redactor);
}

function openingTag(tag: string, attributes: Attributes, labels: Labels, redactor: Redactor): string {
  const written = Object.entries(attributes).map(([name, value]) =>
    value ? ` ${name}="${safeValue(name, attributes, labels, redactor).replaceAll('"', '&quot;')}"` : ` ${name}`,
  );
  return `<${tag}${written.join('')}>`;
}

function hidesContent(tag: string, attributes: Attributes, labels: Labels): boolean {
  return (
    'data-private' in attributes || isSecretName(tag) || (tag === 'textarea' && namesSecret(attributes, '', labels))
  );
}

function rewrite(markup: string, redactor: Redactor, isTemplate: boolean): string {
  const labelsAt = fieldLabels(markup);
  const xmlMode = /^\s*<(?:\?xml|\w+:)/.test(markup) && !/<html/i.test(markup);
  const open: { tag: string; attributes: Attributes; hides: boolean }[] = [];
  let [safe, text, hiding] = ['', '', 0];
  const ownText = (): string => {
    const { tag = '', attributes = {} } = open.at(-1) ?? {};
    const value = text.trim();
    const isNamed = isSecretEntry(tag, value) || (!FIELD.test(tag) && namesSecret(attributes, value));
    const isValue = looksLikeCredential(value.replace(/^(?:Bearer|Basic) /, '').replace(/^"(.*)"$/, '$1'));
    if (isNamed && isValue) return WITHHELD;
    // One in another is never closed, and following it would have no bound.
    if (tag === 'script' && TEMPLATE.test(attributes['type'] ?? ''))
      return isTemplate ? WITHHELD : rewrite(text, redactor, true);
    return CODE.test(tag) ? redactCode(text, redactor) : safeText(text, redactor).replaceAll('<', '&lt;');
  };
  // The parser gives a text in pieces, and a secret may span them.
  const write = (next: () => string): void => {
    if (!hiding) safe += (text.trim() ? ownText() : text) + next();
    text = '';
  };
  const parser: Parser = new Parser(
    {
      ontext: (piece) => void (text += piece),
      oncomment: (comment) => write(() => `<!--${safeText(comment, redactor)}-->`),
      onprocessinginstruction: (name, instruction) =>
        write(() => `<${safeText(instruction, redactor)}${xmlMode && name.startsWith('?') ? '?' : ''}>`),
      onopentag(tag, attributes) {
        const labels = labelsAt.get(parser.startIndex) ?? [];
        const hides = hidesContent(tag, attributes, labels);
        write(() => openingTag(tag, attributes, labels, redactor) + (hides && tag !== 'input' ? WITHHELD : ''));
        open.push({ tag, attributes, hides });
        if (hides) hiding++;
      },
      onclosetag(tag, isImplied) {
        write(() => '');
        if (open.pop()?.hides) hiding--;
        write(() => (isImplied && !xmlMode ? '' : `</${tag}>`));
      },
    },
    { xmlMode, recognizeCDATA: true },
  );
  parser.end(markup);
  write(() => '');
  return safe;
}

export function redactMarkup(markup: string, redactor: Redactor): string {
  return rewrite(redactor.known(markup), redactor, false);
}

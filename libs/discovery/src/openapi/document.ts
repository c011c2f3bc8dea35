// Parses a specification's text, and follows the references inside it. Nothing is ever fetched.
import { clip, percentDecoded } from '@sitebridge/policy';
import { LIMITS, refuse, type Refusal } from '@sitebridge/protocol';
import { parseDocument } from 'yaml';

export type Node = Readonly<Record<string, unknown>>;

const ALIASES = 10_000;
const HOPS = 32;
const NEXT = 'Give an OpenAPI 3 or Swagger 2 file, in JSON or YAML.';

export function isNode(value: unknown): value is Node {
  return typeof value === 'object' && value !== null && !Array.isArray(value);
}

export function nodeOf(value: unknown): Node {
  return isNode(value) ? value : {};
}

export function listOf(value: unknown): readonly unknown[] {
  return Array.isArray(value) ? value : [];
}

export function textOf(value: unknown): string | undefined {
  return ['string', 'number', 'boolean'].includes(typeof value) ? String(value) : undefined;
}

/** The first sentence, on one line. */
export function briefOf(value: unknown): string | undefined {
  const text = typeof value === 'string' ? value.slice(0, LIMITS.targetChars) : '';
  return (
    text
      .replace(/\s+/g, ' ')
      .trim()
      .split(/(?<=\w{2}\.) (?=[A-Z])/)[0] || undefined
  );
}

function broken(line: number | undefined, cause: string): Refusal {
  const where = line ? ` at line ${line}` : '';
  return refuse('invalid_input', `The specification is broken${where}: ${clip(cause, 120)}. Correct it and try again.`);
}

function parse(text: string): { readonly data: unknown } | Refusal {
  let position: string | undefined;
  try {
    return { data: JSON.parse(text) };
  } catch (error) {
    if (/^\s*\{/.test(text)) position = /at position (\d+)/.exec(String(error))?.[1];
  }
  const lineAt = (offset: number): number => text.slice(0, offset).split('\n').length;
  try {
    // YAML also reads JSON, and says where it breaks when JSON.parse does not.
    const document = parseDocument(text, { merge: true, uniqueKeys: false, prettyErrors: false, logLevel: 'error' });
    const [error] = document.errors;
    if (error)
      return position
        ? broken(lineAt(Number(position)), 'it is not valid JSON')
        : broken(lineAt(error.pos[0]), error.message);
    return { data: document.toJS({ maxAliasCount: ALIASES }) };
  } catch (error) {
    const message = error instanceof Error ? error.message : String(error);
    return /alias count|call stack/.test(message)
      ? refuse('too_large', 'The specification’s YAML aliases or nesting expand too far. Write it out as JSON.')
      : broken(undefined, message);
  }
}

export function readDocument(given: string): { readonly root: Node } | Refusal {
  if (given.length > LIMITS.answerBytes || new TextEncoder().encode(given).length > LIMITS.answerBytes)
    return refuse('too_large', `The specification is over ${LIMITS.answerBytes / 2 ** 20} MiB. Give a part of it.`);
  const text = given.replace(/^\ufeff/, '').replaceAll('\r\n', '\n');
  if (!text.trim()) return refuse('invalid_input', `The file is empty. ${NEXT}`);
  if (/^\s*</.test(text)) return refuse('invalid_input', `This is a web page or XML, not a specification. ${NEXT}`);
  const parsed = parse(text);
  if (!('data' in parsed)) return parsed;
  const root = nodeOf(parsed.data);
  const version = textOf(root['openapi'] ?? root['swagger'] ?? root['swaggerVersion']);
  if (version === undefined)
    return refuse('invalid_input', `This is not a specification: it has no "openapi" or "swagger" version. ${NEXT}`);
  if (!/^[23](?:\.|$)/.test(version))
    return refuse('invalid_input', `Version ${clip(version, 20)} is not supported. ${NEXT}`);
  return { root };
}

function pointed(root: Node, reference: string): unknown {
  const keys = reference.split('/').slice(1);
  return keys.reduce<unknown>((node, part) => {
    const decoded = percentDecoded(part);
    const key = decoded.replaceAll('~1', '/').replaceAll('~0', '~');
    return typeof node === 'object' && node && Object.hasOwn(node, key) ? (node as Node)[key] : undefined;
  }, root);
}

/** What a reference leads to, or why it leads nowhere. */
export function follow(root: Node, reference: string): Node | string {
  const named = clip(reference, LIMITS.nameChars);
  if (!reference.startsWith('#')) return `refers to another file, ${named}`;
  const target = reference.startsWith('#/') ? pointed(root, reference) : undefined;
  return target === undefined ? `refers to ${named}, which is missing` : nodeOf(target);
}

/** The value itself, or the end of its references. */
export function resolve(root: Node, value: unknown): Node | string {
  let node: Node | string = nodeOf(value);
  for (let hops = 0; hops < HOPS; hops++) {
    if (typeof node === 'string' || typeof node['$ref'] !== 'string') return node;
    node = follow(root, node['$ref']);
  }
  return 'has references that go in a circle';
}

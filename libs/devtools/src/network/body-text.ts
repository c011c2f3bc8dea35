import type { Redactor } from '@sitebridge/policy';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { jsonpath, JSONPathError, type JSONValue } from 'json-p3';
import { redactMarkup } from '../code/markup';
import { redactCode } from '../code/masked-code';
import { shorten } from '../shorten';
import { isStructured, type Body } from './body';
import { shapeOf } from './shape';

export interface BodyView {
  readonly values: boolean;
  readonly path?: string;
  /** Text is redacted only as far as it can be shown. */
  readonly maxChars: number;
}

/** Room for a secret that the cut falls in. */
const MARGIN_CHARS = 10_000;

/** Models often leave the `$` out. */
export function narrowed(data: unknown, path: string): { readonly found: unknown } | Refusal {
  try {
    const query = jsonpath.compile(path.replace(/^(?![$.[])/, '.').replace(/^(?!\$)/, '$$'));
    const found = query.query(data as JSONValue).values();
    if (!found.length) return refuse('not_found', 'Nothing is at that path. Ask for the shape without it first.');
    return { found: query.singularQuery() ? found[0] : found };
  } catch (error) {
    if (error instanceof JSONPathError) return refuse('invalid_input', `path is not a JSONPath: ${error.message}.`);
    throw error;
  }
}

/** A body is redacted before the path sees it, since a filter could otherwise guess a secret. */
export function bodyText(body: Body, { values, path, maxChars }: BodyView, redactor: Redactor): string | Refusal {
  if (isStructured(body)) {
    const data = redactor.data(body.data);
    const part = path === undefined ? { found: data } : narrowed(data, path);
    if (isRefusal(part)) return part;
    return values ? JSON.stringify(part.found) : shapeOf(part.found);
  }
  if (path !== undefined) return refuse('invalid_input', `The body is ${body.kind}, not JSON, so it takes no path.`);
  if (!values) return `${body.kind}, ${body.data.length} characters`;
  if (body.kind === 'code') return redactCode(body.data, redactor, maxChars);
  // Redaction shortens a text, which can bring the cut into view.
  const start = shorten(body.data, maxChars + MARGIN_CHARS);
  return body.kind === 'markup' ? redactMarkup(start, redactor) : redactor.text(start);
}

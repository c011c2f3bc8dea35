import { parseJson } from '@sitebridge/policy';

/** A request's or a response's body. `data` is parsed JSON, a form's fields, or else the text. */
export type Body =
  | { readonly kind: 'json' | 'form'; readonly data: unknown }
  | { readonly kind: 'markup' | 'code' | 'text'; readonly data: string };

/** What servers put before JSON so that it cannot be run as a script. */
const GUARD = /^\ufeff?(?:\)\]\}',?|while\(1\);|for ?\(;;\);)?\s*/;

/** A number too long for a double would be shown with other digits, so it is kept as text. */
function keepingDigits(_key: string, value: unknown, context?: { readonly source?: string }): unknown {
  return Number.isInteger(value) && !Number.isSafeInteger(value) ? (context?.source ?? value) : value;
}

function jsonIn(text: string, mime: string): unknown {
  const bare = text.replace(GUARD, '');
  if (!mime.includes('json') && !/^[[{]/.test(bare)) return undefined;
  const data = parseJson(bare);
  if (data !== undefined) return /\d{16}/.test(bare) ? JSON.parse(bare, keepingDigits) : data;
  const lines = bare.trim().split('\n').map(parseJson);
  return lines.includes(undefined) ? undefined : lines;
}

function fieldsOf(form: Iterable<readonly [string, string | File]>): Record<string, unknown> {
  return Object.fromEntries(
    [...Map.groupBy(form, ([name]) => name)].map(([name, fields]) => {
      const values = fields.map(([, value]) => (typeof value === 'string' ? value : `file ${value.name}`));
      return [name, values.length > 1 ? values : values[0]];
    }),
  );
}

/** Pages and servers often give the wrong type, so JSON and forms are known by their looks as well. */
export async function parseBody(text: string, contentType = ''): Promise<Body> {
  const mime = contentType.toLowerCase();
  const data = jsonIn(text, mime);
  if (data !== undefined) return { kind: 'json', data };
  if (mime.startsWith('multipart/form-data')) {
    const form = await new Response(text, { headers: { 'content-type': contentType } }).formData().catch(() => []);
    return { kind: 'form', data: fieldsOf(form) };
  }
  if (mime.includes('x-www-form-urlencoded') || (text.length < 100_000 && /^[\w.%[\]-]+=\S*$/.test(text)))
    return { kind: 'form', data: fieldsOf(new URLSearchParams(text)) };
  if (/html|xml/.test(mime) || /^\s*<[!?a-z]/i.test(text)) return { kind: 'markup', data: text };
  return { kind: /script|css|json/.test(mime) ? 'code' : 'text', data: text };
}

export function isStructured(body: Body): body is Extract<Body, { kind: 'json' | 'form' }> {
  return body.kind === 'json' || body.kind === 'form';
}

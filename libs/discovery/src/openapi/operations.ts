// Reads one operation of OpenAPI 3 or Swagger 2.
import type { Operation, Shape, Shapes } from '../model';
import { paramName } from '../names';
import { briefOf, listOf, nodeOf, resolve, textOf, type Node } from './document';
import type { Described, Schemas } from './schemas';

export interface Source {
  readonly root: Node;
  readonly schemas: Schemas;
  /** Sent with every request. */
  readonly credentials: Shapes;
}

export interface Entry {
  readonly method: Operation['method'];
  /** The server's address and the path. */
  readonly url: string;
  readonly item: Node;
  readonly node: Node;
}

type Body = Pick<Operation, 'body' | 'encoding'> & { readonly headers?: Shapes };

const PARAMETERS = 1_000;
const JSON_TYPE = /^(?:application\/(?:[\w.-]+\+)?json|text\/json|\*\/\*)/i;
const BROWSERS_OWN = /^(?:accept(?:-\w+)?|content-(?:type|length)|authorization|cookie|user-agent|origin|host)$/i;
const SEPARATORS: Readonly<Record<string, string>> = {
  ...{ csv: 'commas', form: 'commas', ssv: 'spaces', spaceDelimited: 'spaces' },
  ...{ tsv: 'tabs', pipes: 'bars', pipeDelimited: 'bars' },
};

/** A template's list repeats its key, so a list that must be joined is a text. */
function asSent(shape: Shape, parameter: Node, isSwagger: boolean): Shape {
  const style = textOf(parameter['collectionFormat'] ?? parameter['style']) ?? (isSwagger ? 'csv' : 'form');
  const repeats = isSwagger ? style === 'multi' : (parameter['explode'] ?? style === 'form') === true;
  if (shape.type !== 'array' || repeats || shape.items?.format === 'file') return shape;
  const description = `Joined by ${SEPARATORS[style] ?? 'commas'}. ${shape.description ?? ''}`.trim();
  return { type: 'string', optional: shape.optional, description };
}

function fieldsOf(parameter: Node, { root, schemas }: Source): [string, Shape][] | string {
  const name = textOf(parameter['name']) ?? '';
  const [content] = Object.values(nodeOf(parameter['content']));
  const schema = parameter['schema'] ?? nodeOf(content)['schema'] ?? parameter;
  const { shape: own, fault } = schemas.describe(schema);
  const optional = parameter['required'] !== true && parameter['in'] !== 'path';
  if (fault) return fault;
  const description = briefOf(parameter['description']) ?? own.description;
  const shape = asSent({ ...own, description, optional, readOnly: false }, parameter, 'swagger' in root);
  if (shape.fields && !content && parameter['in'] === 'query')
    return Object.entries(shape.fields).map(([key, field]) => [
      parameter['style'] === 'deepObject' ? `${name}[${key}]` : key,
      { ...field, optional: optional || field.optional },
    ]);
  const only = shape.options?.length === 1 ? shape.options[0] : undefined;
  const constant = only ?? (parameter['in'] === 'header' ? textOf(nodeOf(schema)['default']) : undefined);
  return [[name, optional || parameter['in'] === 'path' ? shape : { ...shape, constant }]];
}

function bodyAs(types: readonly string[], describe: (type: string) => Described, required: boolean): Body | string {
  const json = types.find((type) => /^application\/json/i.test(type)) ?? types.find((type) => JSON_TYPE.test(type));
  const type = json ?? types.find((type) => /urlencoded/i.test(type)) ?? types.find((type) => /form-data/i.test(type));
  if (type === undefined) return 'needs a body that is neither JSON nor a form';
  const { shape, fault } = describe(type);
  const body: Shape = { ...shape, type: shape.type === 'null' ? 'object' : shape.type, optional: !required };
  const headers: Shapes = /\+json/i.test(type) ? { 'Content-Type': { type: 'string', constant: type } } : {};
  return fault ?? { body, headers, encoding: json ? 'json' : /urlencoded/i.test(type) ? 'form' : 'multipart' };
}

function bodyOf({ node }: Entry, parameters: readonly Node[], form: Shapes, { root, schemas }: Source): Body | string {
  const consumes = listOf(node['consumes'] ?? root['consumes']).flatMap((type) => textOf(type) ?? []);
  const whole = parameters.find((parameter) => parameter['in'] === 'body');
  if (whole) {
    const types = consumes.length ? consumes : ['application/json'];
    return bodyAs(types, () => schemas.describe(whole['schema']), whole['required'] === true);
  }
  if (Object.keys(form).length) {
    const isMultipart = consumes.some((type) => /form-data/i.test(type));
    return { body: { type: 'object', fields: form }, encoding: isMultipart ? 'multipart' : 'form' };
  }
  const request = resolve(root, node['requestBody']);
  if (typeof request === 'string') return request;
  const content = nodeOf(request['content']);
  const describe = (type: string): Described => schemas.describe(nodeOf(content[type])['schema']);
  return Object.keys(content).length ? bodyAs(Object.keys(content), describe, request['required'] === true) : {};
}

function responseOf({ node }: Entry, { root, schemas }: Source): Partial<Described> & { readonly linksOn?: boolean } {
  const responses = nodeOf(node['responses']);
  const status = Object.keys(responses).find((code) => code.startsWith('2')) ?? 'default';
  const response = resolve(root, responses[status]);
  if (typeof response === 'string') return { fault: response };
  const content = nodeOf(response['content']);
  const types = Object.keys(content);
  const schema =
    response['schema'] ?? nodeOf(content[types.find((type) => JSON_TYPE.test(type)) ?? types[0] ?? ''])['schema'];
  const linksOn = Object.keys(nodeOf(response['headers'])).some((name) => /^link$/i.test(name));
  return { linksOn, ...(schema !== undefined && schemas.describe(schema)) };
}

/** The operation and what is not known of its answer, or why it cannot be used. */
export function operationOf(entry: Entry, source: Source): { operation: Operation; fault?: string } | string {
  const { method, item, node } = entry;
  const listed = [...listOf(item['parameters']), ...listOf(node['parameters'])];
  if (listed.length > PARAMETERS) return `has over ${PARAMETERS} parameters`;
  const parameters = listed.map((parameter) => resolve(source.root, parameter));
  const parts = new Map<unknown, [string, Shape][]>(['path', 'query', 'header', 'formData'].map((part) => [part, []]));
  for (const parameter of parameters) {
    if (typeof parameter === 'string') return parameter;
    const part = parts.get(parameter['in']);
    const fields = part ? fieldsOf(parameter, source) : [];
    if (typeof fields === 'string') return fields;
    if (part && part.push(...fields) > PARAMETERS) return `has over ${PARAMETERS} parameters`;
  }
  // An operation's own parameter comes later, and so replaces its path's.
  const shapesIn = (part: string): Shapes => Object.fromEntries(parts.get(part) ?? []);
  const sent = method === 'GET' ? {} : bodyOf(entry, parameters.map(nodeOf), shapesIn('formData'), source);
  if (typeof sent === 'string') return sent;
  const given = Object.keys(source.credentials).map((name) => name.toLowerCase());
  const headers = Object.entries(shapesIn('header')).filter(
    ([name, { optional }]) => !optional && !BROWSERS_OWN.test(name) && !given.includes(name.toLowerCase()),
  );
  const { shape: response, fault, linksOn } = responseOf(entry, source);
  const operation: Operation = {
    ...{ source: 'openapi', method, response, linksOn, ...sent },
    id: textOf(node['operationId'])?.slice(0, 200),
    summary: briefOf(node['summary']) ?? briefOf(node['description']),
    url: entry.url.replace(/\{([^{}]*)\}/g, (_hole, name: string) => `{${paramName(name)}}`),
    path: Object.fromEntries(Object.entries(shapesIn('path')).map(([name, shape]) => [paramName(name), shape])),
    query: shapesIn('query'),
    headers: { ...Object.fromEntries(headers), ...sent.headers, ...source.credentials },
  };
  return { operation, fault };
}

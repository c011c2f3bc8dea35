// Tools from the operations that a page was seen to send, for a server that does not describe itself.
import type { Json, RequestTemplate } from '@sitebridge/protocol';
import {
  Kind,
  parse,
  print,
  type DocumentNode,
  type OperationDefinitionNode,
  type VariableDefinitionNode,
} from 'graphql';
import type { Findings, Operation, Shape, Shapes } from '../model';
import { draftsFromRoots } from './drafts';
import type { Field, Root } from './graph';
import { scalarKind } from './scalars';
import { responseName, withOnly } from './trimming';

const ROOTS = 10;
const UNKNOWN: Shape = { type: 'null' };

function fieldFrom(name: string, seen: Shape): Field {
  const { type, fields = {} } = seen.items ?? seen;
  const inner = Object.entries(fields).filter(([key]) => key !== '__typename');
  const leaf = type === 'null' || type === 'array' ? 'string' : type;
  return {
    ...{ name, seen, written: '', isList: seen.type === 'array', required: false },
    type: { name: '', variants: [], fields: inner.map((entry) => fieldFrom(...entry)), ...(!inner.length && { leaf }) },
  };
}

function argumentFrom({ variable, type, defaultValue }: VariableDefinitionNode, sent: Shapes): Field {
  const [name, written] = [variable.name.value, print(type)];
  const typeName = written.replace(/\W/g, '');
  const field = fieldFrom(name, sent[name] ?? UNKNOWN);
  const isUnknown = !sent[name] || sent[name].type === 'null';
  const leaf =
    scalarKind(typeName) ?? (isUnknown && /Input|Options|Filter|_exp$/.test(typeName) ? 'object' : undefined);
  return {
    ...{ ...field, written, isList: written.startsWith('['), required: written.endsWith('!') && !defaultValue },
    seen: isUnknown ? undefined : field.seen,
    type: { ...field.type, name: typeName, ...(leaf && !field.type.fields.length && { leaf }) },
  };
}

function fixedParts(shapes: Shapes): Record<string, Json> {
  return Object.fromEntries(
    Object.entries(shapes).flatMap(([name, { token, constant }]): [string, Json][] =>
      token ? [[name, { $token: token }]] : constant === undefined ? [] : [[name, constant]],
    ),
  );
}

function parsed(text = ''): DocumentNode | undefined {
  try {
    return parse(text, { noLocation: true });
  } catch {
    return undefined;
  }
}

function operationsIn(document?: DocumentNode): OperationDefinitionNode[] {
  return document?.definitions.filter((node) => node.kind === Kind.OPERATION_DEFINITION) ?? [];
}

/** One for each field of a query, and one for a whole mutation. Text says why there is none. */
function rootsOf({ graphql, method, url, query, headers, body, response, origin }: Operation): (Root | string)[] {
  const whole = parsed(graphql);
  const [operation, rival] = operationsIn(whole);
  if (!whole || !operation || rival)
    return [`An operation at ${url}: the page sent no text for it that a tool could keep.`];
  const [kind, title] = [String(operation.operation), operation.name?.value ?? ''];
  const nodes = operation.selectionSet.selections
    .filter((node) => node.kind === Kind.FIELD)
    .filter(({ name }) => !name.value.startsWith('_'));
  if (!nodes.length || kind === 'subscription') return [`${title || 'An operation'}: it has no field to ask for.`];
  const writes = kind === 'mutation';
  const answers = response?.fields?.['data']?.fields ?? {};
  const endpoint: RequestTemplate = { method, url, query: fixedParts(query), headers: fixedParts(headers) };
  return nodes.slice(0, writes ? 1 : ROOTS).map((node) => {
    const observed = writes ? whole : withOnly(whole, node);
    const variables = operationsIn(observed)[0]?.variableDefinitions ?? [];
    return {
      ...{ endpoint, origin, observed, writes, name: node.name.value },
      key: `${kind} ${title}:${responseName(node)} ${url}`,
      args: variables.map((variable) => argumentFrom(variable, body?.fields ?? {})),
      result: fieldFrom(responseName(node), answers[responseName(node)] ?? UNKNOWN),
    };
  });
}

/** An operation with no `graphql` is taken for a persisted one, whose text stays on the server. */
export function draftsFromGraphql(operations: readonly Operation[]): Findings {
  const all = operations.flatMap(rootsOf);
  const roots = [...new Map(all.flatMap((root) => (typeof root === 'string' ? [] : [[root.key, root]]))).values()];
  const taken = new Set<string>();
  const findings = [...new Set(roots.map(({ endpoint }) => endpoint.url))].map((url) =>
    draftsFromRoots(
      roots.filter(({ endpoint }) => endpoint.url === url),
      taken,
    ),
  );
  return {
    drafts: findings.flatMap(({ drafts }) => drafts),
    skipped: [
      ...new Set(all.filter((root) => typeof root === 'string')),
      ...findings.flatMap(({ skipped }) => skipped),
    ],
  };
}

// The text of a tool's operation.
import { isSecretName } from '@sitebridge/policy';
import { CHOSEN_FIELDS, type RequestTemplate } from '@sitebridge/protocol';
import { fieldOf, holdsErrors, isError, type Field, type Root, type Type } from './graph';
import { variablesOf, type Slot } from './inputs';
import { labelsOf, leavesOf, type Rows } from './rows';

const VARIANTS = 20;
const RECORDS = 3;
const VERDICT = /^(?:errorCode|message|messages|success|ok|result|affected_rows|count|deleted\w*)$/;
const OF_AN_ERROR = /^(?:errorCode|code|message|messages|field|path)$/;

/** Under this name the runner takes it for a failure, whatever the error's type is called. */
const FAILURE = 'errorMessage: __typename';

function selection(paths: readonly (readonly string[])[]): string {
  const names = [...new Set(paths.map(([name]) => name))];
  const parts = names.map((name) => {
    const inner = paths.filter((path) => path[0] === name && path.length > 1).map((path) => path.slice(1));
    return inner.length ? `${name} ${selection(inner)}` : name;
  });
  return `{ ${parts.join(' ')} }`;
}

/** The rows' chosen fields, and what paging needs beside them. */
export function chosenSelection(
  { on, errors = [] }: Root,
  { path }: Rows,
  beside: readonly (readonly string[])[],
): string {
  const failures = errors.slice(0, VARIANTS).map(({ name }) => [...path, `... on ${name}`, FAILURE]);
  const paths = [[...path, ...(on ? [`... on ${on}`] : []), CHOSEN_FIELDS], ...beside, ...failures];
  return selection(paths.map((inner) => inner.slice(1)));
}

/** An error that neither its name nor a code marks as one. */
function isQuiet(type: Type): boolean {
  return isError(type) && !type.name.endsWith('Error') && !fieldOf(type, 'errorCode');
}

/** Variants may select one name only if they agree on its type, so `types` holds those that came first. */
function outcomePaths(type: Type, ofError: boolean, depth: number, types: Map<string, string>, at = ''): string[][] {
  const failed = ofError || isError(type);
  const labels = Object.values(labelsOf(type));
  const isRecord = !failed && labels[0] !== undefined;
  const agrees = ({ name, written }: Field): boolean => {
    if (!types.has(at + name)) types.set(at + name, written);
    return types.get(at + name) === written;
  };
  const own = leavesOf(type).filter(({ name }) =>
    failed ? OF_AN_ERROR.test(name) : labels.includes(name) || (!isRecord && VERDICT.test(name)),
  );
  const inner = depth < 2 && !failed ? type.fields.filter(({ name, type }) => !type.leaf && !isSecretName(name)) : [];
  const records = isRecord ? [] : inner.filter((field) => !holdsErrors(field) && labelsOf(field.type).id);
  const errors = type.fields.filter((field) => holdsErrors(field) && depth < 2 && !failed);
  const nested = [...records.slice(0, RECORDS), ...errors].filter(agrees).flatMap((field) => {
    if (field.type.leaf) return [[field.name]];
    const paths = outcomePaths(field.type, holdsErrors(field), depth + 1, types, `${at}${field.name}.`);
    return (paths.length ? paths : [['__typename']]).map((path) => [field.name, ...path]);
  });
  // A union has no fields of its own.
  const variants = type.fields.length ? [] : [...type.variants].sort((a, b) => Number(isError(b)) - Number(isError(a)));
  const cases = variants
    .slice(0, VARIANTS)
    .flatMap((variant) =>
      [...outcomePaths(variant, ofError, depth, types, at), ...(isQuiet(variant) ? [[FAILURE]] : [])].map((path) => [
        `... on ${variant.name}`,
        ...path,
      ]),
    );
  return [...own.filter(agrees).map(({ name }) => [name]), ...nested, ...cases];
}

/** Enough of a result to tell which record it is, or what went wrong. */
export function outcomeSelection({ type }: Field): string {
  return type.leaf ? '' : selection([['__typename'], ...outcomePaths(type, false, 0, new Map())]);
}

export function documentOf({ name, writes, args }: Root, slots: readonly Slot[], selected: string): string {
  const used = args.filter((arg) => arg.required || slots.some(({ path }) => path[0] === arg.name));
  const declared = used.map(({ name, written, required, type, isList }) => {
    // A template leaves out an object in which nothing was given.
    const isOpened = !slots.some(({ path }) => path.length === 1 && path[0] === name);
    const mayBeEmpty = required && isOpened && !isList && !type.leaf && !type.fields.some((field) => field.required);
    return `$${name}: ${required ? written : written.replace(/!$/, '')}${mayBeEmpty ? ' = {}' : ''}`;
  });
  const list = (parts: string[]): string => (parts.length ? `(${parts.join(', ')})` : '');
  const call = name + list(used.map((arg) => `${arg.name}: $${arg.name}`));
  return `${writes ? 'mutation' : 'query'}${list(declared)} { ${`${call} ${selected}`.trim()} }`;
}

export function requestOf({ endpoint, writes }: Root, slots: readonly Slot[], graphql: string): RequestTemplate {
  const { url, query, headers } = endpoint;
  return {
    method: writes ? 'POST' : endpoint.method,
    url,
    ...(query && Object.keys(query).length > 0 && { query }),
    ...(headers && Object.keys(headers).length > 0 && { headers }),
    graphql,
    ...(slots.length > 0 && { body: variablesOf(slots) }),
  };
}

// A page may write the person's data into its operation's text. A tool keeps the text, so the data must come out.
import { LIMITS } from '@sitebridge/protocol';
import {
  Kind,
  parse,
  parseType,
  print,
  separateOperations,
  visit,
  type ASTNode,
  type DocumentNode,
  type FloatValueNode,
  type IntValueNode,
  type StringValueNode,
  type VariableDefinitionNode,
  type VariableNode,
} from 'graphql';
import { distinct, snakeCase } from '../names';

type Literal = StringValueNode | IntValueNode | FloatValueNode;

/** How many rows or pixels: the program's choice. */
const MEASURE = /^(?:first|last|take|limit|top|(?:page_)?size|per_page|(?:max_)?(?:width|height)|scale|depth)$/;

/** The text does not say what type an argument has. These are the names for which convention does. */
const CONVENTIONS: readonly { name: RegExp; kinds: readonly Kind[]; type: string }[] = [
  { name: /(?:^|_)ids?$/, kinds: [Kind.STRING, Kind.INT], type: 'ID!' },
  { name: /^(?:skip|offset|page|number|year|count|quantity)$/, kinds: [Kind.INT], type: 'Int!' },
  { name: /^(?:after|before|cursor)$/, kinds: [Kind.STRING], type: 'String' },
  {
    name: /(?:^|_)(?:q|query|search|term|keyword|text|name|title|slug|handle|login|owner|username|email|body|description|message|comment|contains)$/,
    kinds: [Kind.STRING],
    type: 'String!',
  },
];
/** Hasura's and Prisma's ids have their columns' types. */
const TYPED_BY_COLUMN = /_by_pk$|^(?:where|_set|objects?)$/;

function isConstant(name: string, { kind, value }: Literal): boolean {
  return value === '' || (kind === Kind.INT && MEASURE.test(snakeCase(name)) && value.length <= 4);
}

function namesAbove(ancestors: readonly (ASTNode | readonly ASTNode[] | undefined)[]): string[] {
  return ancestors.flatMap((node) => (node && 'name' in node && node.name ? node.name.value : []));
}

function holdsData({ variable, defaultValue }: VariableDefinitionNode): boolean {
  let found = false;
  const check = (literal: Literal): void => void (found ||= !isConstant(variable.name.value, literal));
  if (defaultValue) visit(defaultValue, { StringValue: check, IntValue: check, FloatValue: check });
  return found;
}

function rewritten(document: DocumentNode): DocumentNode | undefined {
  const taken = new Set<string>();
  const added: VariableDefinitionNode[] = [];
  let sound = true;
  // Without its default, a variable may stand where null is not allowed only if it is required itself.
  const bare = visit(document, {
    VariableDefinition(node) {
      taken.add(node.variable.name.value);
      if (!holdsData(node)) return undefined;
      return { ...node, defaultValue: undefined, type: parseType(print(node.type).replace(/!?$/, '!')) };
    },
    Field({ alias }) {
      sound &&= !/\d{3}/.test(alias?.value ?? '');
    },
  });
  const toVariable = (literal: Literal, above: readonly string[]): VariableNode | undefined => {
    const name = above.at(-1) ?? '';
    if (isConstant(name, literal)) return undefined;
    const rule = CONVENTIONS.find((rule) => rule.name.test(snakeCase(name)) && rule.kinds.includes(literal.kind));
    sound &&= rule !== undefined && !(rule.type === 'ID!' && above.some((outer) => TYPED_BY_COLUMN.test(outer)));
    const variable: VariableNode = { kind: Kind.VARIABLE, name: { kind: Kind.NAME, value: distinct(name, taken) } };
    added.push({ kind: Kind.VARIABLE_DEFINITION, variable, type: parseType(rule?.type ?? 'String') });
    return variable;
  };
  const open = visit(bare, {
    enter(node, _key, parent, _path, ancestors) {
      if (node.kind === Kind.VARIABLE_DEFINITION) return false;
      const isLiteral = node.kind === Kind.STRING || node.kind === Kind.INT || node.kind === Kind.FLOAT;
      return isLiteral ? toVariable(node, namesAbove([...ancestors, parent])) : undefined;
    },
  });
  const declared = visit(open, {
    OperationDefinition: (node) => ({ ...node, variableDefinitions: [...(node.variableDefinitions ?? []), ...added] }),
  });
  return sound ? declared : undefined;
}

/**
 * One operation and its fragments, with variables in place of its strings and numbers, and without comments.
 * Undefined if it is not GraphQL, or if the type of one of those values cannot be told.
 */
export function withoutLiterals(document: string, operationName?: string): string | undefined {
  if (document.length > LIMITS.toolChars / 2) return undefined;
  try {
    const operations = separateOperations(parse(document, { noLocation: true }));
    const [first, rival] = Object.values(operations);
    const operation = rival ? operations[operationName ?? ''] : first;
    const open = operation && rewritten(operation);
    return open && print(open).replace(/\s+/g, ' ');
  } catch {
    return undefined;
  }
}

// Lets a call choose among the fields of a page's own query, where that is sure to leave the query valid.
import { CHOSEN_FIELDS } from '@sitebridge/protocol';
import {
  Kind,
  print,
  separateOperations,
  visit,
  type DocumentNode,
  type FieldNode,
  type SelectionSetNode,
} from 'graphql';

const CHOSEN: SelectionSetNode = {
  kind: Kind.SELECTION_SET,
  selections: [{ kind: Kind.FRAGMENT_SPREAD, name: { kind: Kind.NAME, value: CHOSEN_FIELDS.slice(3) } }],
};

export function compact(document: DocumentNode): string {
  return print(document).replace(/\s+/g, ' ');
}

export function responseName({ alias, name }: FieldNode): string {
  return (alias ?? name).value;
}

/** A chosen field is written by its bare name. Under a fragment, that name may not exist without it. */
function isPlain({ selections }: SelectionSetNode): boolean {
  return selections.every(
    (node) =>
      node.kind === Kind.FIELD &&
      !node.alias &&
      !node.arguments?.length &&
      !node.directives?.length &&
      (!node.selectionSet || isPlain(node.selectionSet)),
  );
}

function trimmed(set: SelectionSetNode, path: readonly string[], document: DocumentNode): SelectionSetNode | undefined {
  const [node, rival] = set.selections.filter((node) =>
    path.length
      ? node.kind !== Kind.FIELD || responseName(node) === path[0]
      : node.kind !== Kind.FIELD || node.name.value !== '__typename',
  );
  if (!path.length && isPlain(set)) return CHOSEN;
  if (!node || rival || node.directives?.length) return undefined;
  if (node.kind === Kind.FIELD) {
    const selectionSet = path.length && node.selectionSet && trimmed(node.selectionSet, path.slice(1), document);
    if (!selectionSet) return undefined;
    return { ...set, selections: set.selections.map((other) => (other === node ? { ...node, selectionSet } : other)) };
  }
  const fragment =
    node.kind === Kind.INLINE_FRAGMENT
      ? node
      : document.definitions.find((other) => 'name' in other && other.name?.value === node.name.value);
  if (path.length || !fragment || !('typeCondition' in fragment) || !isPlain(fragment.selectionSet)) return undefined;
  const { typeCondition } = fragment;
  return { ...set, selections: [{ kind: Kind.INLINE_FRAGMENT, typeCondition, selectionSet: CHOSEN }] };
}

/** A server refuses a fragment or a variable that is not used. */
function withoutUnused(whole: DocumentNode): DocumentNode {
  const [document = whole] = Object.values(separateOperations(whole));
  const used = new Set<string>();
  visit(document, { VariableDefinition: () => false, Variable: ({ name }) => void used.add(name.value) });
  return visit(document, { VariableDefinition: ({ variable }) => (used.has(variable.name.value) ? undefined : null) });
}

/** With `...Chosen` at the path if it can be, and otherwise whole. */
export function withChoice(document: DocumentNode, path: readonly string[]): string {
  const chosen = visit(document, {
    OperationDefinition: (node) => ({
      ...node,
      selectionSet: trimmed(node.selectionSet, path, document) ?? node.selectionSet,
    }),
  });
  return compact(withoutUnused(chosen));
}

/** A query often asks for several things at once. This asks for one of them. */
export function withOnly(document: DocumentNode, field: FieldNode): DocumentNode {
  return withoutUnused(
    visit(document, {
      OperationDefinition: (node) => ({ ...node, selectionSet: { ...node.selectionSet, selections: [field] } }),
    }),
  );
}

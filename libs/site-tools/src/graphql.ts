import { CHOSEN_FIELDS } from '@sitebridge/protocol';
import { Kind, parse, type OperationDefinitionNode } from 'graphql';

export interface OperationFacts {
  readonly writes: boolean;
  /** The fields at its root, by their real names. */
  readonly roots: readonly string[];
}

/** Undefined unless the document is exactly one query or mutation. */
export function operationFacts(document: string): OperationFacts | undefined {
  try {
    const [operation, rival] = parse(document, { noLocation: true }).definitions.filter(
      (definition): definition is OperationDefinitionNode => definition.kind === Kind.OPERATION_DEFINITION,
    );
    if (!operation || rival || String(operation.operation) === 'subscription') return undefined;
    const roots = operation.selectionSet.selections.map((node) => (node.kind === Kind.FIELD ? node.name.value : '…'));
    return { writes: String(operation.operation) === 'mutation', roots };
  } catch {
    return undefined;
  }
}

function selection(paths: readonly (readonly string[])[]): string {
  return [...new Set(paths.map(([name]) => name))]
    .map((name) => {
      const inner = paths.filter((path) => path[0] === name && path.length > 1).map((path) => path.slice(1));
      return inner.length ? `${name} { ${selection(inner)} }` : name;
    })
    .join(' ');
}

export function isFieldPath(path: string): boolean {
  return /^[A-Za-z_]\w*(?:\.[A-Za-z_]\w*)*$/.test(path);
}

/** Only names get into the document, so a choice of fields cannot change what kind of operation it is. */
export function withFields(document: string, paths: readonly string[]): string {
  const names = paths.filter(isFieldPath).map((path) => path.split('.'));
  return document.replaceAll(CHOSEN_FIELDS, selection(names) || '__typename');
}

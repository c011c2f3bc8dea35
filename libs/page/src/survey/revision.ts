import { blockIn } from './blocks';
import type { Scope, Survey } from './parts';
import type { Stirred } from './stirrings';

/** What a walk may take over from the survey before it. */
export interface Revision {
  readonly earlier: Survey;
  /** Elements to be walked again with all that is in them. */
  readonly changed: ReadonlySet<Node>;
  /** Elements to be walked again, apart from the blocks in them that are in neither set. */
  readonly touched: ReadonlySet<Node>;
}

/** Finds the way down to each node that stirred. Undefined if nothing did. */
export function revisionFor(earlier: Survey, stirred: Stirred): Revision | undefined {
  const { changed } = stirred;
  if (!changed.size && !stirred.touched.size && !stirred.restyled.size) return undefined;
  const passed = new Set<Element>();
  for (const element of stirred.restyled) {
    for (let next: Element | null = element; next && !passed.has(next); next = next.nextElementSibling) {
      passed.add(next);
      changed.add(next);
    }
  }

  const hosts = new Set<Node>(earlier.shadowRoots.map(({ host }) => host));
  const touched = new Set<Node>();
  const touch = (stirredNode: Node): void => {
    for (let node: Node | null = stirredNode; node; node = node instanceof ShadowRoot ? node.host : node.parentNode) {
      const block = blockIn(earlier, node);
      for (let scope: Scope | undefined = block; scope && !touched.has(scope.element); scope = scope.parent)
        touched.add(scope.element);
      if (block) return;
      // It is drawn in a slot, and a closed shadow root does not say in which.
      if (node.parentNode && hosts.has(node.parentNode)) changed.add(node.parentNode);
    }
  };
  for (const node of stirred.touched) if (hosts.has(node)) changed.add(node);
  for (const node of [...stirred.touched, ...changed]) touch(node);
  return { earlier, changed, touched };
}

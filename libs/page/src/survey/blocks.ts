import { noFindings, type Block, type Control, type Findings, type Part, type Scope, type Survey } from './parts';

const blockOf = new WeakMap<Node, Block>();

/** The block that a node gave in this very survey. */
export function blockIn({ scopes, root }: Survey, node: Node): Block | undefined {
  const block = blockOf.get(node);
  return block && (scopes[block.order] === block || block === root) ? block : undefined;
}

export function findingsOf(block: Block): Findings {
  return (block.findings ??= noFindings());
}

/** Collects a survey's blocks: new ones, and those that are taken over from the survey before. */
export class BlockWriter {
  readonly #scopes: Block[] = [];

  constructor(private readonly parts: Part[]) {}

  open(element: Element, parent?: Block, role?: string, standsAlone = false, field: Element | null = null): Block {
    const start = this.parts.length;
    const block: Block = {
      element,
      parent,
      role,
      start,
      end: start,
      text: undefined,
      order: this.#scopes.length,
      inner: 0,
      standsAlone,
      field,
      seen: [],
      findings: undefined,
    };
    if (parent) this.#scopes.push(block);
    blockOf.set(element, block);
    return block;
  }

  close(block: Block): void {
    block.end = this.parts.length;
    block.inner = this.#scopes.length - block.order - 1;
  }

  /** The earlier survey is of no use afterwards, since its positions are moved. */
  takeOver(block: Block, earlier: Survey, parent: Block): void {
    const shift = this.parts.length - block.start;
    for (let index = block.start; index < block.end; index++) this.parts.push(earlier.parts[index] as Part);
    for (let index = block.order, last = index + block.inner; index <= last; index++) {
      const inner = earlier.scopes[index] as Block;
      inner.start += shift;
      inner.end += shift;
      inner.order = this.#scopes.push(inner) - 1;
    }
    block.parent = parent;
  }

  finish(root: Block): Survey {
    const { parts } = this;
    root.end = parts.length;
    const controls: Control[] = [];
    parts.forEach((part, index) => {
      if (part.kind !== 'control') return;
      part.index = index;
      controls.push(part);
    });
    const found = noFindings();
    const areas: Scope[] = [];
    const labels = new Map<Element, Scope[]>();
    for (const block of [root, ...this.#scopes]) {
      if (block.role) areas.push(block);
      if (block.field) labels.set(block.field, [...(labels.get(block.field) ?? []), block]);
      if (block.findings) gather(found, block.findings);
    }
    return { ...found, parts, controls, root, scopes: this.#scopes, areas, labels };
  }
}

function gather(all: Findings, more: Findings): void {
  for (const kind in more)
    for (const finding of more[kind as keyof Findings]) (all[kind as keyof Findings] as unknown[]).push(finding);
}

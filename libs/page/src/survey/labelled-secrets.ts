import { looksLikeCredential } from '@sitebridge/policy';
import type { Control, Part, Run } from './parts';
import { namesSecret } from './secrets';

const LABEL_CHARS = 48;

export function isLabel(text: string): boolean {
  return text.length <= LABEL_CHARS && namesSecret(text);
}

/** One credential, or a block of them such as recovery codes. */
function isCredentials(text: string): boolean {
  return text.length < 4_000 && text.split(/\s+/).every(looksLikeCredential) && !isLabel(text.replace(/\S*\d.*/s, ''));
}

/**
 * Finds what is secret only because of a label that stands apart from it: in the cell or line before it, at the head of
 * its list, or at the top of its column. A field found here holds a secret; other text is one.
 */
export function labelledSecrets(parts: readonly Part[]): Set<Run | Control> {
  const found = new Set<Run | Control>();
  const columns = new Set<number>();
  let cell = 0;
  let afterLabel = false;
  for (const part of parts) {
    if (part.kind === 'break') {
      if (cell === 0) columns.clear();
      cell = 0;
    } else if (part.kind === 'mark' && part.text === '|') cell++;
    if (part.kind !== 'run' && part.kind !== 'control') continue;

    const labelled: boolean = afterLabel || columns.has(cell);
    const text = part.kind === 'run' ? part.text.trim() : part.name;
    if (part.kind === 'control' && part.role === 'textbox') {
      if (labelled && !part.nodes.length && !part.element.hasAttribute('aria-label')) found.add(part);
      afterLabel = false;
    } else if (labelled && text && isCredentials(text)) found.add(part);
    else if (part.kind === 'run' && text) {
      afterLabel = isLabel(text);
      // A row's own heading labels the cell beside it, not the cells below.
      if (afterLabel && cell > 0 && isColumnHead(part)) [afterLabel] = [false, columns.add(cell)];
    }
  }
  return found;
}

function isColumnHead({ nodes }: Run): boolean {
  const head = nodes[0]?.parentElement?.closest('th,[role=columnheader]');
  return Boolean(head && !head.parentElement?.querySelector('td:not(:empty),[role$=cell]'));
}

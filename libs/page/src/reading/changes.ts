import { clip } from '@sitebridge/policy';
import { diffArrays } from 'diff';

/** Beyond this many changed lines the page is as good as new, and a diff would be slow as well as long. */
const MAX_EDITS = 600;
const GONE_LISTED = 5;
const GONE_CHARS = 80;
const REF = /(?<!\\)\be\d+\b/g;

function gone(removed: readonly string[], added: readonly string[]): string[] {
  // A line whose control is still there was changed, not removed, and its new form says enough.
  const stillThere = new Set(added.flatMap((line) => line.match(REF) ?? []));
  const lost = removed.filter((line) => !line.match(REF)?.some((ref) => stillThere.has(ref)));
  const listed = lost
    .slice(0, GONE_LISTED)
    .map((line) => `gone: ${clip(line.replace(/ (?<!\\)e\d+\b/g, '').replaceAll('\n', ' '), GONE_CHARS)}`);
  return lost.length > GONE_LISTED ? [...listed, `gone: ${lost.length - GONE_LISTED} more lines`] : listed;
}

/** The new and changed lines, then those that went. Undefined when most of the page is new. */
export function changedLines(before: readonly string[], after: readonly string[]): string[] | undefined {
  const edits = diffArrays([...before], [...after], { maxEditLength: MAX_EDITS });
  if (!edits) return undefined;
  const added = edits.flatMap((edit) => (edit.added ? edit.value : []));
  const removed = edits.flatMap((edit) => (edit.removed ? edit.value : []));
  const changed = [...added, ...gone(removed, added)];
  const isAsGoodAsNew = added.length > after.length / 2 || after.length <= changed.length;
  return removed.length > GONE_LISTED && isAsGoodAsNew ? undefined : changed;
}

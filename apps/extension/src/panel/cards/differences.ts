import { diffWordsWithSpace } from 'diff';

/** Beyond this many changed words, marks would hide more than they show, and would take long to work out. */
const MAX_EDITS = 200;

export interface TextPart {
  readonly text: string;
  readonly differs: boolean;
}

export interface Differences {
  readonly from: readonly TextPart[];
  readonly to: readonly TextPart[];
  readonly places: number;
}

/** Each text whole, in parts. Undefined for texts that are too unlike. */
export function differences(from: string, to: string): Differences | undefined {
  const changes = diffWordsWithSpace(from, to, { maxEditLength: MAX_EDITS });
  if (!changes) return undefined;
  const parts = changes.map(({ value, added, removed }) => ({ text: value, differs: added || removed }));
  return {
    from: parts.filter((_part, index) => !changes[index]?.added),
    to: parts.filter((_part, index) => !changes[index]?.removed),
    places: parts.filter(({ differs }, index) => differs && !parts[index - 1]?.differs).length,
  };
}

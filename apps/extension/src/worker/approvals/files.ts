import type { FileContent, Plan } from '@sitebridge/protocol';

/** In memory only: a file is too large for session storage, and has no place on the disk. An upload fails if they are lost. */
const held = new Map<string, Map<number, FileContent>>();

/** Keeps the files of a plan's upload steps: those that name one in the uploads folder, or those that the person `picked` for. */
export function holdFiles(actionId: string, steps: Plan, files: readonly FileContent[], picked: boolean): void {
  const indexes = steps.flatMap((step, index) =>
    step.do === 'upload' && (step.value === undefined) === picked ? index : [],
  );
  const pairs = indexes.flatMap((index, position): [number, FileContent][] =>
    files[position] ? [[index, files[position]]] : [],
  );
  if (pairs.length) held.set(actionId, new Map([...(held.get(actionId) ?? []), ...pairs]));
}

export function takeFiles(actionId: string): ReadonlyMap<number, FileContent> {
  const files = held.get(actionId) ?? new Map<number, FileContent>();
  held.delete(actionId);
  return files;
}

import { trails, type Trail } from '../state/cells';

const ORDINARY_KEPT = 200;
/** Until a document is seen to arrive, it may be the answer to a form. */
const NEW_TRAIL: Trail = { url: '', ordinary: [], posted: true, ledAway: false };

export function trailOf(tabId: number): Trail {
  return trails.value[tabId] ?? NEW_TRAIL;
}

export function reviseTrail(tabId: number, change: (trail: Trail) => Partial<Trail>): Promise<void> {
  return trails.update((all) => ({ ...all, [tabId]: { ...trailOf(tabId), ...change(trailOf(tabId)) } }));
}

export async function markOrdinary(tabId: number, urls: readonly string[]): Promise<void> {
  if (urls.every((url) => trailOf(tabId).ordinary.includes(url))) return;
  await reviseTrail(tabId, ({ ordinary }) => ({
    ordinary: [...new Set([...ordinary, ...urls])].slice(-ORDINARY_KEPT),
  }));
}

export function dropTrail(tabId: number): Promise<void> {
  return trails.update((all) =>
    tabId in all ? Object.fromEntries(Object.entries(all).filter(([id]) => Number(id) !== tabId)) : all,
  );
}

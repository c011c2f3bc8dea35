// The site tools that the gateway offers, and which of them the person has enabled.
import { refuse, type GatewayData, type Refusal } from '@sitebridge/protocol';
import { summarize } from '@sitebridge/site-tools';
import { allowances, enabledTools, offeredSites, offeredTools } from '../state/cells';
import { keepGrants } from '../state/grants';

export function isEnabled(siteId: string, hash: string): boolean {
  return enabledTools.value[siteId]?.includes(hash) ?? false;
}

async function reviseEnabled(siteId: string, revise: (hashes: readonly string[]) => string[]): Promise<void> {
  await enabledTools.update((all) => {
    const [before, after] = [all[siteId] ?? [], revise(all[siteId] ?? [])];
    return before.join() === after.join() ? all : { ...all, [siteId]: after };
  });
  await keepGrants(({ siteId: id, tool }) => !tool || isEnabled(id, tool.hash));
}

/** A tool that is changed or removed is off, and stays off if it comes back. */
export async function offerTools({ siteId, tools, notes }: GatewayData<'tools'>): Promise<void> {
  const summaries = await Promise.all(tools.map(({ tool, pinned }) => summarize(tool, pinned)));
  const offered = new Set(summaries.map(({ hash }) => hash));
  await reviseEnabled(siteId, (hashes) => hashes.filter((hash) => offered.has(hash)));
  await offeredTools.update((all) => ({ ...all, [siteId]: { tools: summaries, notes } }));
}

export async function enableTools(siteId: string, hashes: readonly string[], on: boolean): Promise<Refusal | null> {
  const offered = new Set(offeredTools.value[siteId]?.tools.map(({ hash }) => hash));
  if (on && (!allowances.value[siteId] || !hashes.every((hash) => offered.has(hash))))
    return refuse('invalid_input', 'A tool has just been changed or removed. Look at it again.');
  await reviseEnabled(siteId, (before) => [...before.filter((hash) => !hashes.includes(hash)), ...(on ? hashes : [])]);
  return null;
}

function only<Value>(all: Readonly<Record<string, Value>>, keeps: (siteId: string) => boolean): typeof all {
  return Object.keys(all).every(keeps) ? all : Object.fromEntries(Object.entries(all).filter(([id]) => keeps(id)));
}

/** Revoking a site's access switches its tools off. */
export async function forgetToolsOfOthers(): Promise<void> {
  await enabledTools.update((all) => only(all, (siteId) => siteId in allowances.value));
  await offeredTools.update((all) => only(all, (siteId) => offeredSites.value.some(({ id }) => id === siteId)));
}

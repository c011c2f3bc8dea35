// How found and imported tools join those that a site has.
import { isDeepStrictEqual } from 'node:util';
import { distinct } from '@sitebridge/discovery';
import { clip } from '@sitebridge/policy';
import { isRefusal, LIMITS, randomHex, type SiteTool } from '@sitebridge/protocol';
import { hashOfTool } from '@sitebridge/site-tools';
import { TOOLS } from '@sitebridge/tools';
import { digest } from '../runtime/secrets';
import type { Site } from '../storage/catalog';
import type { StoredTool, ToolSet } from '../storage/tool-store';
import { admitTool } from './admit-tool';

export interface Found {
  readonly drafts: readonly { readonly key: string; readonly tool?: unknown }[];
  readonly retired?: readonly string[];
  readonly skipped: readonly string[];
}

export interface Merged {
  readonly imported: string[];
  readonly skipped: string[];
}

const NOTES_PER_TOPIC = 40;
const NOTES_KEPT = 200;
const FULL = `A site has ${LIMITS.toolsPerSite} tools at most, so the rest were left out.`;

export function isBuiltIn(name: string): boolean {
  return TOOLS.some((tool) => tool.name === name);
}

export function toolNamed({ tools }: ToolSet, name: string): StoredTool | undefined {
  return [...tools.values()].find(({ tool }) => tool.name === name);
}

export function shortened(lines: readonly string[]): string[] {
  const all = [...new Set(lines)].map((line) => clip(line.toWellFormed(), LIMITS.targetChars));
  const more = all.length - NOTES_PER_TOPIC;
  return more > 0 ? [...all.slice(0, NOTES_PER_TOPIC), `${more} more were left out.`] : all;
}

export function replaceNotes(set: ToolSet, about: string, lines: readonly string[]): void {
  const topic = clip(about, LIMITS.targetChars);
  const texts = shortened(lines);
  const before = set.notes.filter((note) => note.topic === topic).map(({ text }) => text);
  if (isDeepStrictEqual(before, texts)) return;
  const others = set.notes.filter((note) => note.topic !== topic);
  set.notes = [...others, ...texts.map((text) => ({ topic, text }))].slice(-NOTES_KEPT);
}

function takenNames({ tools }: ToolSet): Set<string> {
  return new Set([...TOOLS.map(({ name }) => name), ...[...tools.values()].map(({ tool }) => tool.name)]);
}

/** Leaves alone what the person has enabled, edited or removed. */
export async function mergeFound(set: ToolSet, site: Site, { drafts, retired = [], skipped }: Found): Promise<Merged> {
  const merged: Merged = { imported: [], skipped: [...skipped] };
  const isKept = (stored?: StoredTool): boolean =>
    !!stored && (stored.edited || site.enabledTools.includes(stored.hash));
  // A key may be of any length.
  const gone = retired.flatMap((key) => set.tools.get(digest(key)) ?? []).filter((stored) => !isKept(stored));
  for (const { key } of gone) set.tools.delete(key);
  const taken = takenNames(set);
  const hashes = new Set([...set.tools.values()].map(({ hash }) => hash));
  for (const draft of drafts) {
    const key = digest(draft.key);
    const earlier = set.tools.get(key);
    if (isKept(earlier) || set.removed.includes(key)) continue;
    const found = !earlier && set.tools.size >= LIMITS.toolsPerSite ? undefined : admitTool(draft.tool, site.origins);
    if (!found || isRefusal(found)) {
      merged.skipped.unshift(found?.message.replace(/ Correct it.*/, '') ?? FULL);
      continue;
    }
    // The very same tool, from an import or another source.
    if (!earlier && hashes.has(await hashOfTool(found))) continue;
    if (earlier) taken.delete(earlier.tool.name);
    const tool = { ...found, name: distinct(found.name, taken) };
    const hash = await hashOfTool(tool);
    if (hash !== earlier?.hash)
      set.tools.set(key, { key, tool, hash, edited: false, pinned: earlier?.pinned ?? false });
    merged.imported.push(tool.name);
  }
  // A schema's tool can arrive before the observed one that it replaces has gone, and then had to take a number.
  for (const name of gone.map(({ tool }) => tool.name).filter((freed) => !toolNamed(set, freed))) {
    const heir = [...set.tools.values()].find(
      (stored) => stored.tool.name.replace(/_\d+$/, '') === name && !isKept(stored),
    );
    const tool = heir && { ...heir.tool, name };
    if (tool) set.tools.set(heir.key, { ...heir, tool, hash: await hashOfTool(tool) });
  }
  return merged;
}

/** Stores a tool as the person's own, in place of `earlier`. */
export async function keepEdited(set: ToolSet, tool: SiteTool, earlier?: StoredTool): Promise<void> {
  const { key = randomHex(), pinned = false } = earlier ?? {};
  set.tools.set(key, { key, tool, hash: await hashOfTool(tool), edited: true, pinned });
}

/** A file's tool replaces the one of its name. */
export async function mergeImported(set: ToolSet, site: Site, contents: readonly unknown[]): Promise<Merged> {
  const merged: Merged = { imported: [], skipped: [] };
  const taken = new Set(TOOLS.map(({ name }) => name));
  for (const content of contents.slice(0, LIMITS.toolsPerSite)) {
    const given = admitTool(content, site.origins);
    if (isRefusal(given)) {
      merged.skipped.push(given.message.replace(/ Correct it.*/, ''));
      continue;
    }
    const tool = { ...given, name: distinct(given.name, taken) };
    const earlier = toolNamed(set, tool.name);
    if (!earlier && set.tools.size >= LIMITS.toolsPerSite) merged.skipped.unshift(FULL);
    else {
      await keepEdited(set, tool, earlier);
      merged.imported.push(tool.name);
    }
  }
  if (contents.length > LIMITS.toolsPerSite) merged.skipped.unshift(FULL);
  return merged;
}

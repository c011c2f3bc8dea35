// Which parts of a site's addresses name a record, and what a page is about.
import { isOrdinaryLink } from '@sitebridge/policy';
import type { Param } from '@sitebridge/protocol';
import { looksLikeId, patternOf, type AddressPattern } from '../addresses';
import { plural, singular, snakeCase } from '../names';
import type { ListFacts, PageFacts } from './facts';

export const MAKING = /^(?:new|add|create)$/;
export const EDITING = /^(?:edit|change|update)$/;
const VIEWING = /^(?:index|list|all|show|view|details?|search|save|store|submit)$/;

export function isVerb(part: string): boolean {
  return [MAKING, EDITING, VIEWING].some((verb) => verb.test(part));
}

function rawParts(address: string): string[] {
  return address.replace(/^.*?\/\/[^/]*/, '').split('/');
}

/** In snake case and without file endings. A hole stays as it is. */
export function partsOf(address: string): string[] {
  return rawParts(address)
    .map((part) => (part.startsWith('{') ? part : snakeCase(part.replace(/\.\w+$/, ''))))
    .filter(Boolean);
}

export function isHole(part: string): boolean {
  return part.startsWith('{');
}

/** The last thing that an address names: `user` in `/admin/user/{id}/change`. */
export function nounOf(address: string): string {
  return singular(partsOf(address).findLast((part) => !isHole(part) && !isVerb(part)) ?? '');
}

export function mayBeFetched(address: string): boolean {
  const href = address.replace(/\{\w+\}/g, '1');
  return isOrdinaryLink({ href, text: '', scripted: false }, [new URL(href).origin]);
}

export function holesOf({ values }: AddressPattern): Param[] {
  return Object.keys(values).map((name) => ({ name, type: 'string', required: true }));
}

/** The address up to one of its parts, with ids as holes, so that it is the same for every owner. */
function stem(address: string, index: number): string {
  return [
    new URL(address).origin,
    ...rawParts(address)
      .slice(1, index)
      .map((part) => (looksLikeId(part) ? '{}' : part)),
  ].join('/');
}

/** Where a list's rows have slugs: in links that differ only just after the list's own noun. */
function slugStems({ url }: PageFacts, { links }: ListFacts): string[] {
  const slugs = links.map((row) =>
    row.flatMap((link) => {
      const parts = rawParts(link);
      const index = parts.findLastIndex(
        (_part, at) => singular(snakeCase(parts[at - 1] ?? '')) === nounOf(url) && at > 1,
      );
      const slug = parts[index];
      return slug && !isVerb(slug) && !looksLikeId(slug) ? { stem: stem(link, index), slug } : [];
    }),
  );
  const [first = []] = slugs;
  return first.flatMap((one) => {
    const same = slugs.map((row) => row.find((other) => other.stem === one.stem)?.slug);
    return !same.includes(undefined) && new Set(same).size === slugs.length ? one.stem : [];
  });
}

export class Routes {
  readonly #slugStems: ReadonlySet<string>;

  constructor(pages: readonly PageFacts[]) {
    // A page of links to other lists, such as an admin's start page, has no columns to speak of.
    const stems = pages.flatMap((page) =>
      page.lists.flatMap((list) => (list.columns.length > 1 ? slugStems(page, list) : [])),
    );
    this.#slugStems = new Set(stems);
  }

  patternOf(address: string): AddressPattern {
    const parts = rawParts(address);
    return patternOf(address, (part, index) => {
      const [before = '', after = ''] = [parts[index - 1], parts[index + 1]];
      if (isVerb(part)) return false;
      // With no list to go by: `/posts/hello/edit`, `/posts/my-first-post`, `/posts/7-hello`.
      const looksLikeSlug = EDITING.test(after) || /-.+-|^\d+-|%|@/.test(part);
      const isAmongMany = before !== '' && plural(before) === before && !/^(?:settings|preferences)$/.test(before);
      return this.#slugStems.has(stem(address, index)) || (looksLikeSlug && isAmongMany);
    });
  }

  /** The pattern of the links that tell a list's rows apart. One to the list's own kind of thing comes first. */
  linkOf({ url }: PageFacts, { links }: ListFacts): AddressPattern | undefined {
    const rows = links.map((row) =>
      row
        .filter((link) => link.startsWith(`${new URL(url).origin}/`) && mayBeFetched(link))
        .map((link) => this.patternOf(link)),
    );
    const telling = (rows[0] ?? []).filter((pattern) => {
      const ids = rows.map((row) => row.find((other) => other.url === pattern.url)?.values['id']);
      return !ids.includes(undefined) && new Set(ids).size === rows.length;
    });
    return telling.find((pattern) => nounOf(pattern.url) === nounOf(url)) ?? telling[0];
  }
}

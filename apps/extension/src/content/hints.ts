// Injected when hints are asked for. No stored value leaves it.
import {
  FRAMEWORKS,
  shapeOf,
  shorten,
  type DocumentHints,
  type Findings,
  type StorageArea,
} from '@sitebridge/devtools';
import { storedItems } from '@sitebridge/page';
import { parseJson } from '@sitebridge/policy';
import type { InspectedWorld } from '../shared/inspection';
import { resourcesAmong, TEXT_CHARS } from './resources';

const KEYS_TOLD = 30;
const NAMES_TOLD = 500;
const RESOURCES_TOLD = 2_000;

function storageArea(area: 'localStorage' | 'sessionStorage'): StorageArea {
  const items = storedItems(area).sort((a, b) => b.value.length - a.value.length);
  const keys = items.slice(0, KEYS_TOLD).map(({ name, value }) => {
    const data = /^\s*[[{]/.test(value) ? parseJson(value) : undefined;
    const shape = data === undefined ? undefined : shorten(shapeOf(data), TEXT_CHARS);
    return { name: shorten(name, TEXT_CHARS), chars: value.length, shape };
  });
  return { count: items.length, keys };
}

/** A sandboxed frame has no storage, and only a secure page has caches. */
async function names(list: () => string[] | Promise<string[]>): Promise<string[]> {
  try {
    return (await list()).slice(0, NAMES_TOLD).map((name) => shorten(name, TEXT_CHARS));
  } catch {
    return [];
  }
}

/** A cookie with no name shows as its value alone. */
function cookieNames(): string[] {
  return document.cookie
    ? document.cookie
        .split('; ')
        .map((cookie) => /^([^=]*)=(?!=*$)|^([^=]{1,15})=$/.exec(cookie)?.slice(1).join('') ?? '')
    : [];
}

function findings(): Findings {
  const found = FRAMEWORKS.flatMap(({ selectors = [] }) => selectors).flatMap((selector) => {
    const element = document.querySelector(selector);
    const attribute = /\[([\w\\:-]+)\]$/.exec(selector)?.[1]?.replace('\\', '') ?? '';
    return element ? [[selector, shorten(element.getAttribute(attribute) ?? '', TEXT_CHARS)] as const] : [];
  });
  return Object.fromEntries(found);
}

async function hints(): Promise<DocumentHints> {
  const resources = resourcesAmong(performance.getEntriesByType('resource').slice(0, RESOURCES_TOLD));
  const loaded = resources.filter(({ type }) => type === 'script').map(({ url }) => url);
  const tags = [...document.querySelectorAll('script')].map(({ src }) => src).filter((src) => src.startsWith('http'));
  return {
    origin,
    userAgent: navigator.userAgent,
    resources,
    scriptUrls: await names(() => [...new Set([...loaded, ...tags])]),
    findings: findings(),
    builtIns: Object.getOwnPropertyNames(window),
    localStorage: storageArea('localStorage'),
    sessionStorage: storageArea('sessionStorage'),
    cookies: await names(cookieNames),
    databases: await names(async () => (await indexedDB.databases()).map(({ name = '' }) => name)),
    caches: await names(() => caches.keys()),
  };
}

((globalThis as InspectedWorld).sitebridgeInspectors ??= {}).hints = hints;

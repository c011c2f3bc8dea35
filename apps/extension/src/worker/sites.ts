import { inScope, matchPattern } from '@sitebridge/policy';
import { LIMITS, refuse, type Mode, type OfferedSite, type PanelCommand, type Refusal } from '@sitebridge/protocol';
import { merge, of, type Observable } from 'rxjs';
import type { Allowance } from '../shared/stored';
import { allowances, chromeAccess, debuggerCancelled, offeredSites } from './state/cells';
import { keepGrants, setGrant } from './state/grants';
import { forgetToolsOfOthers } from './site-tools/offered';
import { eachInTurn, fromChrome } from './streams';
import { detach } from './tab/debugger';
import { adoptTab, showTab } from './tab/opening';
import { tabsOf } from './tab/site-tabs';

export async function readChromeAccess(): Promise<void> {
  const { origins = [] } = await chrome.permissions.getAll();
  await chromeAccess.set(origins);
}

export const chromeAccess$: Observable<unknown> = merge(
  of(undefined),
  fromChrome(chrome.permissions.onAdded),
  fromChrome(chrome.permissions.onRemoved),
).pipe(eachInTurn(readChromeAccess));

/** Changes what is allowed, and hands back to Chrome each origin that no site is allowed any more. */
async function reviseAllowances(
  revise: (siteId: string, allowance: Allowance) => Allowance | undefined,
): Promise<void> {
  const all = (): string[] => Object.values(allowances.value).flatMap(({ origins }) => origins);
  const before = all();
  await allowances.update((current) =>
    Object.fromEntries(
      Object.entries(current).flatMap(([siteId, allowance]) => {
        const revised = revise(siteId, allowance);
        return revised ? [[siteId, revised]] : [];
      }),
    ),
  );
  const reaches = (siteId: string, connectionId: string | null): boolean =>
    offeredSites.value.some(
      ({ id, connections }) =>
        id === siteId && (connectionId === null || connections.some((connection) => connection.id === connectionId)),
    );
  await keepGrants(
    ({ siteId, connectionId }) =>
      siteId in allowances.value &&
      (connectionId === null || allowances.value[siteId]?.mode === 'ask') &&
      reaches(siteId, connectionId),
  );
  await forgetToolsOfOthers();
  const unused = before.filter((origin) => !all().includes(origin));
  if (unused.length) await chrome.permissions.remove({ origins: unused.map(matchPattern) });
}

/** The gateway can take access away for good, but an origin that it offers again must be allowed again. */
export async function offerSites(sites: readonly OfferedSite[]): Promise<void> {
  await offeredSites.set(sites);
  await reviseAllowances((siteId, allowance) => {
    const offered = sites.find(({ id }) => id === siteId);
    return offered && { ...allowance, origins: allowance.origins.filter((origin) => offered.origins.includes(origin)) };
  });
}

export async function allow({
  siteId,
  mode,
  minutes,
  url,
  origins,
  tabId,
}: Extract<PanelCommand, { command: 'allow' }>): Promise<Refusal | null> {
  const site = offeredSites.value.find(({ id }) => id === siteId);
  if (site?.url !== url || !inScope(url, origins) || !origins.every((origin) => site.origins.includes(origin))) {
    return refuse('invalid_input', 'The site has just been changed or removed. Look at it again.');
  }
  await readChromeAccess();
  const missing = origins.find((origin) => !chromeAccess.value.includes(matchPattern(origin)));
  if (missing)
    return refuse('access_denied', `Chrome has not given access to ${missing}. Try again, and accept Chrome's prompt.`);
  const frame = tabId === undefined ? undefined : await chrome.webNavigation.getFrame({ tabId, frameId: 0 });
  if (tabId !== undefined && !inScope(frame?.url ?? '', origins)) {
    return refuse(
      'origin_not_allowed',
      `The current tab is not on ${origins.join(' or ')}. Go there first, or let SiteBridge open it.`,
    );
  }
  await allowances.update((current) => ({
    ...current,
    [siteId]: {
      ...current[siteId],
      mode: mode === 'autopilot' ? (current[siteId]?.mode ?? 'ask') : mode,
      url,
      origins,
    },
  }));
  await setMode(siteId, mode, minutes);
  // Allowing one site must not start another's recording again.
  if (!Object.values(allowances.value).some(({ switches }) => switches?.length)) await debuggerCancelled.set(false);
  if (tabId === undefined) await showTab(siteId);
  else await adoptTab(siteId, tabId);
  return null;
}

export async function setMode(siteId: string, mode: Mode, minutes = LIMITS.grantMs / 60_000): Promise<void> {
  await setGrant(siteId, null, mode === 'autopilot' ? minutes * 60_000 : 0);
  await reviseAllowances((id, allowance) =>
    id === siteId ? { ...allowance, mode: mode === 'autopilot' ? allowance.mode : mode } : allowance,
  );
}

export async function setSwitch({ siteId, name, on }: Extract<PanelCommand, { command: 'switch' }>): Promise<void> {
  await reviseAllowances((id, allowance) => {
    if (id !== siteId) return allowance;
    const switches = [...(allowance.switches ?? []).filter((other) => other !== name), ...(on ? [name] : [])];
    return { ...allowance, switches: switches.filter((other) => other !== 'script' || switches.includes('devtools')) };
  });
  // Learning may keep the debugger there, and what was emulated must end all the same.
  if (!on && name === 'devtools') await Promise.all(tabsOf(siteId).map(({ tabId }) => detach(tabId)));
  if (on && name !== 'script') await debuggerCancelled.set(false);
}

export function revoke(siteId: string): Promise<void> {
  return reviseAllowances((id, allowance) => (id === siteId ? undefined : allowance));
}

import type { GatewayMessage, RunRequest, SitePresence } from '@sitebridge/protocol';
import {
  combineLatest,
  distinctUntilChanged,
  filter,
  map,
  merge,
  Subject,
  switchMap,
  tap,
  EMPTY,
  type Observable,
} from 'rxjs';
import { expectUpdate, forget, heldUpdates, updates$ } from '../approvals/actions';
import { offerSites } from '../sites';
import { offerTools } from '../site-tools/offered';
import { allowances, enabledTools, grants, link, siteTabs } from '../state/cells';
import { isOn, modeOf, originsOf, scopeChanges$ } from '../state/scope';
import { eachInTurn } from '../streams';
import { tabsOf } from '../tab/site-tabs';
import { gatewayMessages$, send } from './link';
import { unpair } from './pairing';

const requests = new Subject<RunRequest>();
export const requests$: Observable<RunRequest> = requests;

/** In order, so that a plan never overtakes the list of sites that takes its access away. */
async function receive(message: GatewayMessage): Promise<void> {
  if (message.event === 'run') {
    expectUpdate(message.data.ticket);
    requests.next(message.data);
  } else if (message.event === 'sites') await offerSites(message.data.sites);
  else if (message.event === 'tools') await offerTools(message.data);
  else if (message.event === 'forget') void forget(message.data.id);
  else if (message.event === 'unpaired') await unpair();
  else if (message.event === 'refused') console.warn('The gateway refused a message:', message.data.message);
}

function presence(): SitePresence[] {
  return Object.entries(allowances.value).map(([id, allowance]) => ({
    id,
    mode: modeOf(id, allowance),
    origins: originsOf(id),
    tab: tabsOf(id)[0]?.state ?? 'none',
    toolsets: isOn(id, 'devtools') ? ['devtools'] : [],
    learning: isOn(id, 'learn'),
    enabledTools: [...(enabledTools.value[id] ?? [])],
  }));
}

const presence$ = combineLatest([scopeChanges$, siteTabs.value$, grants.value$, enabledTools.value$]).pipe(
  map(presence),
  distinctUntilChanged((a, b) => JSON.stringify(a) === JSON.stringify(b)),
  tap((sites) => send({ event: 'presence', data: { sites } })),
);

/** Keeps the gateway told of everything that it tracks, from each sign-on. */
export const relay$: Observable<unknown> = merge(
  gatewayMessages$.pipe(
    filter(({ event }) => event !== 'pong'),
    eachInTurn(receive),
  ),
  updates$.pipe(tap((data) => send({ event: 'update', data }))),
  link.value$.pipe(
    map(({ online }) => online),
    distinctUntilChanged(),
    switchMap((online) => {
      if (!online) return EMPTY;
      send({ event: 'sync', data: { actions: heldUpdates() } });
      return presence$;
    }),
  ),
);

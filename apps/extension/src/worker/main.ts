import { concatMap, from, merge } from 'rxjs';
import { recover } from './approvals/actions';
import { attention$ } from './approvals/attention';
import { endings$, highlights$, work } from './approvals/flows';
import { emulation$ } from './devtools/emulation';
import { measuring$ } from './devtools/measuring';
import { strayTrace$ } from './devtools/tracing';
import { keepingCode$ } from './devtools/code/script-texts';
import { learning$ } from './learning/learning';
import { relay$, requests$ } from './link/relay';
import { listenToPanel } from './panel-commands';
import { recording$ } from './recording/listening';
import { planExpiries$ } from './recording/recent-plans';
import { chromeAccess$ } from './sites';
import { link } from './state/cells';
import { grantExpiries$ } from './state/grants';
import { fromChrome } from './streams';
import { debugger$ } from './tab/debugger';
import { downloads$ } from './tab/downloads';
import { pageNotices$ } from './tab/page-notices';
import { tracking$ } from './tab/tracking';
import { watching$ } from './watch/watching';

const started = Promise.all([
  // By default content scripts can read local storage, which holds the pairing key.
  chrome.storage.local.setAccessLevel({ accessLevel: 'TRUSTED_CONTEXTS' }),
  link.set({ online: false }),
  recover(),
]);

// Chrome wakes a stopped worker only for listeners that were added before its first `await`.
listenToPanel(started);
merge(
  fromChrome(chrome.runtime.onStartup),
  fromChrome(chrome.runtime.onConnect),
  fromChrome(chrome.alarms.onAlarm),
  chromeAccess$,
  tracking$,
  pageNotices$,
  downloads$,
  grantExpiries$,
  highlights$,
  debugger$,
  emulation$,
  watching$,
  learning$,
  keepingCode$,
  measuring$,
  strayTrace$,
  recording$,
  planExpiries$,
  attention$,
  endings$,
  work(requests$),
  from(started).pipe(concatMap(() => relay$)),
).subscribe();

void chrome.alarms.create('wake', { periodInMinutes: 0.5 });
void chrome.sidePanel.setPanelBehavior({ openPanelOnActionClick: true });

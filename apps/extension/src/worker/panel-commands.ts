import { PANEL_URL, refuse, type BrowserMessage, type PanelCommand, type Refusal } from '@sitebridge/protocol';
import { decide } from './approvals/flows';
import { emulate } from './devtools/emulation';
import { send } from './link/link';
import { pair, unpair } from './link/pairing';
import { discardRecording, startRecording, stopRecording } from './recording/listening';
import { keepPlan } from './recording/recent-plans';
import { saveRecording } from './recording/recordings';
import { allow, revoke, setMode, setSwitch } from './sites';
import { enableTools } from './site-tools/offered';
import { link, paused } from './state/cells';
import { setGrant } from './state/grants';
import { focusTab, showTab } from './tab/opening';
import { release } from './tab/site-tabs';

function tellGateway(message: BrowserMessage): Promise<Refusal | null> {
  if (link.value.online) send(message);
  return Promise.resolve(
    link.value.online ? null : refuse('gateway_offline', 'The gateway is not running. Start it first.'),
  );
}

function obey(command: PanelCommand): Promise<Refusal | null> | Promise<void> {
  switch (command.command) {
    case 'pair':
      return pair(command.address, command.code);
    case 'unpair':
      return unpair();
    case 'allow':
      return allow(command);
    case 'set_mode':
      return setMode(command.siteId, command.mode, command.minutes);
    case 'switch':
      return setSwitch(command);
    case 'revoke':
      return revoke(command.siteId);
    case 'show_tab':
      return showTab(command.siteId);
    case 'focus_tab':
      return focusTab(command.tabId);
    case 'release_tab':
      return release(({ tabId }) => tabId === command.tabId, 'the person took the tab back');
    case 'reset_tab':
      return emulate(command.tabId, {});
    case 'end_grant':
      return setGrant(
        command.siteId,
        command.connectionId,
        0,
        command.toolHash ? { name: '', hash: command.toolHash } : undefined,
      );
    case 'enable_tools':
      return enableTools(command.siteId, command.hashes, command.on);
    case 'pin_tool':
      return tellGateway({
        event: 'pin',
        data: { siteId: command.siteId, name: command.name, pinned: command.pinned },
      });
    case 'find_api':
      return tellGateway({ event: 'find_api', data: { siteId: command.siteId } });
    case 'record':
      return startRecording(command.siteId);
    case 'stop_recording':
      return stopRecording(command.siteId);
    case 'discard_recording':
      return discardRecording(command.siteId);
    case 'keep_plan':
      return keepPlan(command.planId);
    case 'save_recording':
      return saveRecording(command.siteId, command.tool);
    case 'pause':
      return paused.set(command.paused);
    case 'reveal':
    case 'approve':
    case 'decline':
    case 'extend':
      return decide(command);
  }
}

/** Only the side panel decides. A content script shares this channel, and lives in a page's process, so it gets no answer. */
export function listenToPanel(started: Promise<unknown>): void {
  chrome.runtime.onMessage.addListener((command: PanelCommand, sender, respond: (answer: Refusal | null) => void) => {
    if (sender.url?.replace(/[?#].*/, '') !== PANEL_URL) return false;
    started
      .then(async () => respond((await obey(command)) ?? null))
      .catch((error: unknown) => respond(refuse('internal_error', `That did not work: ${String(error)}`)));
    return true;
  });
}

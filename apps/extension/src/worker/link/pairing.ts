import { parseAddress } from '@sitebridge/policy';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { endCards } from '../approvals/actions';
import { offerSites } from '../sites';
import { actions, pairing, usedApprovals } from '../state/cells';
import { send } from './link';
import { GatewaySocket } from './socket';

export async function pair(typedAddress: string, code: string): Promise<Refusal | null> {
  if (pairing.value) return refuse('invalid_input', 'This Chrome is already paired. Unpair it first.');
  const url = parseAddress(typedAddress);
  if (isRefusal(url)) return url;
  // The key and page content cross this socket unencrypted, so it must not leave the machine.
  if (url.protocol !== 'http:' || !['127.0.0.1', 'localhost'].includes(url.hostname)) {
    return refuse(
      'invalid_input',
      'The gateway runs on this computer. Give its address as the dashboard shows it, such as http://127.0.0.1:4319.',
    );
  }
  url.hostname = '127.0.0.1';
  const socket = await GatewaySocket.open(url.origin);
  const { os } = await chrome.runtime.getPlatformInfo();
  const system =
    ({ mac: 'macOS', win: 'Windows', linux: 'Linux', cros: 'ChromeOS' } as Record<string, string>)[os] ?? os;
  const answer = await socket?.ask({
    event: 'pair',
    data: { code: code.trim().slice(0, 64), name: `Chrome on ${system}` },
  });
  socket?.close();
  if (answer?.event === 'refused') return answer.data;
  if (answer?.event !== 'paired') {
    return refuse(
      'gateway_offline',
      `No SiteBridge gateway answers at ${url.origin}. Run "sitebridge start", and check the address.`,
    );
  }
  await pairing.set({ address: url.origin, ...answer.data });
  return null;
}

/** Forgets the gateway and all that was allowed for it. */
export async function unpair(): Promise<void> {
  await endCards(() => 'Chrome was unpaired');
  send({ event: 'unpair', data: {} });
  await pairing.set(null);
  await offerSites([]);
  await Promise.all([actions.set([]), usedApprovals.set([])]);
}

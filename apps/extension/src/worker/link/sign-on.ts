import { prove, randomHex, refuse, VERSION, type Refusal } from '@sitebridge/protocol';
import type { Pairing } from '../../shared/stored';
import type { GatewaySocket } from './socket';

const IMPOSTOR = refuse(
  'access_denied',
  'The program at this address is not the gateway that this Chrome was paired with. Start that gateway, or unpair and pair again.',
);

/** Checks that the gateway holds the key. Gives this browser's own proof, which is to be sent only then. */
export async function challenge(
  socket: GatewaySocket,
  { address, browserId, key }: Pairing,
): Promise<string | Refusal | undefined> {
  const nonce = randomHex();
  const answer = await socket.ask({ event: 'hello', data: { browserId, nonce, version: VERSION } });
  if (!answer) return undefined;
  // A refusal comes from a program that has proved nothing, so its words are not shown.
  if (answer.event !== 'challenge') return IMPOSTOR;
  const terms = { port: Number(new URL(address).port || 80), nonces: [nonce, answer.data.nonce] };
  const genuine = answer.data.proof === (await prove(key, { prover: 'gateway', ...terms }));
  return genuine ? prove(key, { prover: 'browser', ...terms }) : IMPOSTOR;
}

import { Agent, type ClientRequestArgs } from 'node:http';
import { connect, type Socket } from 'node:net';
import type { Duplex } from 'node:stream';
import { setImmediate } from 'node:timers/promises';
import { prove, randomHex, type ProofAnswer, type ProofRequest } from '@sitebridge/protocol';
import { exchange, LOOPBACK, NoAnswer, readJson } from './http-exchange';

const PROOF_MS = 5_000;
const PROOF_CHARS = 4_096;

export interface Credential {
  /** `dashboard`, or a connection's id. */
  readonly id: string;
  readonly token: string;
}

/** Something listens on the port, and it has not shown that it holds the token. */
export class Unproven extends Error {}

async function demandProof(socket: Socket, port: number, { id, token }: Credential): Promise<void> {
  const challenge: ProofRequest = { credential: id, nonce: randomHex() };
  const response = await exchange(
    { port, method: 'POST', path: '/api/proof', headers: { connection: 'keep-alive' }, createConnection: () => socket },
    JSON.stringify(challenge),
  );
  if (response instanceof NoAnswer) {
    throw (response.cause as NodeJS.ErrnoException).code === 'ECONNREFUSED' ? response.cause : new Unproven();
  }
  const answer = (await readJson(response, PROOF_CHARS).catch(() => undefined)) as Partial<ProofAnswer> | undefined;
  const expected = await prove(token, { prover: 'gateway', port, nonces: [challenge.nonce] });
  // Node takes its parser off the socket a tick after the answer ends.
  await setImmediate();
  if (answer?.proof !== expected || !socket.writable) throw new Unproven();
}

/**
 * Hands out only sockets on which the gateway has proved itself. The proof belongs to the socket, not to the port,
 * because another program can take the port over between any two requests.
 */
export class ProvingAgent extends Agent {
  constructor(private readonly credential: Credential) {
    super({ keepAlive: true });
  }

  override createConnection(
    options: ClientRequestArgs,
    done?: (error: Error | null, socket: Duplex) => void,
  ): undefined {
    const port = Number(options.port);
    // The request that is using the socket reports its errors; between two requests there is nobody to tell.
    const socket = connect({ host: LOOPBACK, port, noDelay: true }).on('error', () => undefined);
    const deadline = setTimeout(() => socket.destroy(), PROOF_MS);
    demandProof(socket, port, this.credential)
      .finally(() => clearTimeout(deadline))
      .then(
        () => done?.(null, socket),
        (error: Error) => done?.(error, socket.destroy()),
      );
  }
}

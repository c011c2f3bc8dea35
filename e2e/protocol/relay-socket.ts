import { createHmac, randomBytes } from 'node:crypto';
import { on, once } from 'node:events';
import { WebSocket } from 'ws';
import type { Headers } from './exchange';

/** The extension's side of the relay, as any program on the machine could play it. */
export class RelaySocket {
  readonly #socket: WebSocket;
  readonly #messages: AsyncIterator<Buffer[]>;

  private constructor(gatewayUrl: string, headers: Headers) {
    this.#socket = new WebSocket(`${gatewayUrl.replace('http', 'ws')}/relay`, { headers });
    this.#messages = on(this.#socket, 'message');
  }

  /** Rejects, naming the status, when the upgrade is refused. */
  static async open(gatewayUrl: string, headers: Headers) {
    const relay = new RelaySocket(gatewayUrl, headers);
    await once(relay.#socket, 'open');
    return relay;
  }

  /** Sends a message and gives the gateway's next. */
  async ask(event: string, data: object) {
    this.#socket.send(JSON.stringify({ event, data }));
    return JSON.parse(String((await this.#messages.next()).value[0]));
  }

  async signOn(browserId: string, key: string) {
    const nonce = randomBytes(16).toString('hex');
    const challenge = await this.ask('hello', { browserId, nonce, version: 'test' });
    if (challenge.event !== 'challenge') return challenge;
    // Not the product's `prove`: one that ignored its key would agree with itself.
    const signed = ['sitebridge', 'browser', new URL(this.#socket.url).port, nonce, challenge.data.nonce].join(':');
    return this.ask('prove', { proof: createHmac('sha256', key).update(signed).digest('hex') });
  }

  close() {
    this.#socket.terminate();
  }
}

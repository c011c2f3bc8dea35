import { once } from 'node:events';
import {
  EXTENSION_ORIGIN,
  GatewayMessage,
  prove,
  randomHex,
  RELAY_PATH,
  type ActionUpdate,
  type BrowserData,
  type BrowserMessage,
  type GatewayData,
  type RunRequest,
} from '@sitebridge/protocol';
import { WebSocket } from 'ws';

export type Identity = GatewayData<'paired'>;
export type Outcome = Omit<ActionUpdate, 'ticket'>;

export const PAGE = { title: 'Inbox', url: 'https://mail.example/', links: 3, buttons: 2, fields: 1, signIn: false };
export const CARD: Outcome = { state: 'approval_required', decision: 'none', effect: 'commit' };
export const RUNNING: Outcome = { state: 'running', decision: 'approved', effect: 'commit' };
export const DONE: Outcome = { ...RUNNING, state: 'completed', receipt: { page: { text: '+ Message sent' } } };
export const READ: Outcome = {
  state: 'completed',
  decision: 'free',
  effect: 'read',
  receipt: { page: { heading: PAGE, text: 'button "Send" e1' } },
};

export function statusOutcome(tab: 'none' | 'open' | 'away'): Outcome {
  const page = tab === 'open' ? PAGE : undefined;
  return { ...READ, receipt: { status: { mode: 'ask', origins: [], tab, waiting: [], page } } };
}

/** The extension's side of the relay, with a test deciding each message. */
export class ScriptedBrowser {
  readonly closed: Promise<unknown>;
  private readonly inbox: GatewayMessage[] = [];

  private constructor(
    readonly socket: WebSocket,
    private readonly port: number,
  ) {
    socket.on('message', (raw) => this.inbox.push(GatewayMessage.parse(JSON.parse(String(raw)))));
    this.closed = new Promise((resolve) => socket.once('close', resolve));
  }

  static async dial(port: number): Promise<ScriptedBrowser> {
    const socket = new WebSocket(`ws://127.0.0.1:${port}${RELAY_PATH}`, { origin: EXTENSION_ORIGIN });
    const browser = new ScriptedBrowser(socket, port);
    await once(socket, 'open');
    return browser;
  }

  send<Event extends BrowserMessage['event']>(event: Event, data: BrowserData<Event>): void {
    this.socket.send(JSON.stringify({ event, data }));
  }

  /** Takes the oldest message of this kind, waiting for one if need be. */
  async next<Event extends GatewayMessage['event']>(event: Event): Promise<GatewayData<Event>> {
    for (;;) {
      const index = this.inbox.findIndex((message) => message.event === event);
      if (index >= 0) return this.inbox.splice(index, 1)[0]!.data as GatewayData<Event>;
      await once(this.socket, 'message');
    }
  }

  /** Takes all messages of this kind that have arrived. */
  take<Event extends GatewayMessage['event']>(event: Event): GatewayData<Event>[] {
    const taken = this.inbox.filter((message) => message.event === event);
    for (const message of taken) this.inbox.splice(this.inbox.indexOf(message), 1);
    return taken.map(({ data }) => data as GatewayData<Event>);
  }

  /** Once this resolves, the gateway has handled all that was sent before. */
  async settle(): Promise<void> {
    this.send('ping', {});
    await this.next('pong');
  }

  /** Proves the key, after checking that the gateway holds it too. */
  async prove({ browserId, key }: Identity): Promise<void> {
    const mine = randomHex();
    this.send('hello', { browserId, nonce: mine, version: '0.1.0' });
    const { nonce, proof } = await this.next('challenge');
    const challenge = { port: this.port, nonces: [mine, nonce] };
    expect(proof).toBe(await prove(key, { prover: 'gateway', ...challenge }));
    this.send('prove', { proof: await prove(key, { prover: 'browser', ...challenge }) });
  }

  async allow(...siteIds: string[]): Promise<void> {
    this.send('presence', { sites: siteIds.map((id) => ({ id, mode: 'ask', origins: [], tab: 'open' })) });
    await this.settle();
  }

  /** Reports this site alone as allowed, with its developer tools on or off. */
  async switchDevtools(id: string, on = true): Promise<void> {
    this.send('presence', { sites: [{ id, mode: 'ask', origins: [], tab: 'open', toolsets: on ? ['devtools'] : [] }] });
    await this.settle();
  }

  async report({ ticket }: Pick<RunRequest, 'ticket'>, outcome: Outcome): Promise<void> {
    this.send('update', { ticket, ...outcome });
    await this.settle();
  }

  /** Answers the next plan. */
  async answer(outcome: Outcome): Promise<RunRequest> {
    const run = await this.next('run');
    await this.report(run, outcome);
    return run;
  }

  async hangUp(): Promise<void> {
    this.socket.close();
    await this.closed;
  }
}

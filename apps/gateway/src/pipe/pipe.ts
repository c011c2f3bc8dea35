import { setTimeout as delay } from 'node:timers/promises';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { isRequest, rpcRefusal, rpcResult, statelessRevision } from './json-rpc';
import type { RpcId, RpcMessage, RpcRequest } from './json-rpc';
import { readAnswer, type McpEndpoint } from './mcp-endpoint';
import { offlineHandshake } from './offline-handshake';
import { Session } from './session';
import { statelessHeaders } from './stateless-headers';

/** Some AI apps give up on a server after 3 s. */
const HANDSHAKE_MS = 1_500;
const SUBSCRIBE = 'subscriptions/listen';

const OUTCOME_LOST = refuse(
  'outcome_lost',
  'The gateway stopped before it answered, so the outcome of this call is not known. It was not sent again. ' +
    'While its card waits in the side panel, sending the identical call again is safe and joins that card. ' +
    'Otherwise read the page before you repeat a change.',
);

/** Carries one AI app's messages to the gateway, and hides the gateway's restarts from it. */
export class Pipe {
  private session?: Session;
  private readonly open = new Map<RpcId, { readonly method: string; readonly abort: AbortController }>();
  /** Subscriptions that lost their gateway. Each goes on once another request has reached one. */
  private readonly sleepers = new Set<() => void>();

  constructor(
    private readonly endpoint: McpEndpoint,
    /** Takes what the gateway sends besides responses. */
    private readonly emit: (message: RpcMessage) => void,
  ) {}

  /** The response that the message is owed, if any. */
  async handle(message: RpcMessage): Promise<RpcMessage | undefined> {
    if (!isRequest(message)) return this.tell(message);
    if (message.method === 'initialize') {
      void this.session?.end();
      this.session = new Session(this.endpoint, message, this.emit);
      return this.shakeHands(message, this.session.open());
    }
    // An AI app's keep-alive must not start a gateway that the person has stopped.
    if (message.method === 'ping' && !statelessRevision(message)) return rpcResult(message, {});

    const abort = new AbortController();
    this.open.set(message.id, { method: message.method, abort });
    const answering = this.ask(message, abort.signal).finally(() => this.open.delete(message.id));
    if (message.method === 'server/discover') return this.shakeHands(message, answering);
    const answer = await answering;
    if (abort.signal.aborted) return undefined;
    return isRefusal(answer) ? rpcRefusal(message, answer) : answer;
  }

  /** Subscriptions have no end of their own, so nothing can wait for them. */
  endSubscriptions(): void {
    for (const { method, abort } of this.open.values()) if (method === SUBSCRIBE) abort.abort();
  }

  async close(): Promise<void> {
    await this.session?.end();
  }

  private async shakeHands(request: RpcRequest, fromGateway: Promise<RpcMessage | Refusal>): Promise<RpcMessage> {
    const answer = await Promise.race([fromGateway, delay(HANDSHAKE_MS, undefined, { ref: false })]);
    return answer && !isRefusal(answer) ? answer : offlineHandshake(request);
  }

  private async tell(message: RpcMessage): Promise<undefined> {
    // The session sends its own, after each handshake.
    if (message.method === 'notifications/initialized') return;
    if (message.method === 'notifications/cancelled') {
      this.open.get(message.params?.['requestId'] as RpcId)?.abort.abort();
    }
    await this.session?.tell(message);
  }

  private async ask(request: RpcRequest, signal: AbortSignal): Promise<RpcMessage | Refusal> {
    const response = await (this.session && !statelessRevision(request)
      ? this.session.post(request, signal)
      : this.endpoint.post(request, statelessHeaders(request), signal));
    if (isRefusal(response)) return response.code === 'outcome_lost' ? OUTCOME_LOST : response;
    for (const wake of this.sleepers) wake();

    const answer = await readAnswer(response, this.emit);
    if (request.method === SUBSCRIBE && response.statusCode === 200 && !answer && !signal.aborted) {
      await this.gatewayReturns(signal);
      if (!signal.aborted) return this.ask(request, signal);
    }
    if (!answer || isRefusal(answer)) return answer ?? OUTCOME_LOST;
    // An error that was raised before the body was read carries no id.
    return { ...answer, id: request.id };
  }

  private gatewayReturns(signal: AbortSignal): Promise<void> {
    return new Promise((resolve) => {
      const wake = (): void => {
        this.sleepers.delete(wake);
        signal.removeEventListener('abort', wake);
        resolve();
      };
      this.sleepers.add(wake);
      signal.addEventListener('abort', wake);
    });
  }
}

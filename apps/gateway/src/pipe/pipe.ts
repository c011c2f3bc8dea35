import { setTimeout as delay } from 'node:timers/promises';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { isRequest, RPC_ERRORS, rpcError, rpcRefusal, rpcResult, statelessRevision } from './json-rpc';
import type { Reply, RpcId, RpcMessage, RpcRequest } from './json-rpc';
import type { McpEndpoint } from './mcp-endpoint';
import { offlineHandshake } from './offline-handshake';
import { Session, TOOLS_CHANGED } from './session';

/** Some AI apps give up on a server after 3 s. */
const HANDSHAKE_MS = 1_500;
const SUBSCRIBE = 'subscriptions/listen';

const OUTCOME_LOST = refuse(
  'outcome_lost',
  'The gateway stopped before it answered, so the outcome of this call is not known. It was not sent again. ' +
    'While its card waits in the side panel, sending the identical call again is safe and joins that card. ' +
    'Otherwise read the page before you repeat a change.',
);

/** A request that has no answer yet. */
interface OpenRequest {
  readonly request: RpcRequest;
  readonly session: Session;
  cancelled?: true;
  /** Set while a subscription that lost its gateway waits for another request to reach one. */
  wake?: () => void;
}

/** Carries one AI app's messages to the gateway, and hides the gateway's restarts from it. */
export class Pipe {
  private session?: Session;
  private readonly stateless: Session;
  private readonly open = new Map<RpcId, OpenRequest>();

  constructor(
    private readonly endpoint: McpEndpoint,
    /** Takes what the gateway sends besides responses. */
    private readonly emit: (message: RpcMessage) => void,
  ) {
    this.stateless = new Session(endpoint, emit, () => this.tellSubscribers());
  }

  /** The response that the message is owed, if any. */
  async handle(message: RpcMessage): Promise<Reply | undefined> {
    if (!isRequest(message)) return this.tell(message);
    if (message.method === 'initialize') {
      this.session?.end();
      const announce = (): void => this.emit({ jsonrpc: '2.0', method: TOOLS_CHANGED });
      this.session = new Session(this.endpoint, this.emit, announce, message);
      return this.shakeHands(message, this.session.shakeHands());
    }
    const isStateless = statelessRevision(message) !== undefined;
    // An AI app's keep-alive must not start a gateway that the person has stopped.
    if (message.method === 'ping' && !isStateless) return rpcResult(message, {});
    // Answers are told apart by id alone.
    if (this.open.has(message.id)) {
      return rpcError(message.id, RPC_ERRORS.invalidRequest, 'A request with this id is still open. Use a new id.');
    }

    const open: OpenRequest = { request: message, session: (!isStateless && this.session) || this.stateless };
    this.open.set(message.id, open);
    if (message.method === 'server/discover') return this.shakeHands(message, this.ask(open));
    const answer = await this.ask(open);
    if (open.cancelled) return undefined;
    return isRefusal(answer) ? rpcRefusal(message, answer) : answer;
  }

  /** Subscriptions have no end of their own, so nothing can wait for them. */
  endSubscriptions(): void {
    for (const open of this.open.values()) if (open.request.method === SUBSCRIBE) this.cancel(open);
  }

  close(): void {
    this.session?.end();
    this.stateless.end();
  }

  /** Tells the subscriptions that lost their gateway, and that asked to hear of the tools. */
  private tellSubscribers(): void {
    for (const { request, wake } of this.open.values()) {
      const wanted = request.params?.['notifications'] as { toolsListChanged?: unknown } | undefined;
      if (!wake || wanted?.toolsListChanged !== true) continue;
      const _meta = { 'io.modelcontextprotocol/subscriptionId': request.id };
      this.emit({ jsonrpc: '2.0', method: TOOLS_CHANGED, params: { _meta } });
    }
  }

  private async shakeHands(request: RpcRequest, fromGateway: Promise<Reply | Refusal | undefined>): Promise<Reply> {
    const answer = await Promise.race([fromGateway, delay(HANDSHAKE_MS, undefined, { ref: false })]);
    return answer && !isRefusal(answer) ? answer : offlineHandshake(request);
  }

  private tell(message: RpcMessage): undefined {
    // The session sends its own, after each handshake.
    if (message.method === 'notifications/initialized') return;
    const cancels = message.method === 'notifications/cancelled';
    const open = cancels ? this.open.get(message.params?.['requestId'] as RpcId) : undefined;
    (open?.session ?? this.session)?.tell(message);
    if (open) this.cancel(open);
  }

  private cancel(open: OpenRequest): void {
    open.cancelled = true;
    open.session.giveUp(open.request.id);
    open.wake?.();
  }

  private async ask(open: OpenRequest): Promise<Reply | Refusal> {
    const { request, session } = open;
    const isWanted = (): boolean => !open.cancelled;
    let answer = await session.ask(request, isWanted);
    while (!answer && request.method === SUBSCRIBE && isWanted()) {
      await new Promise<void>((wake) => (open.wake = wake));
      if (isWanted()) answer = await session.ask(request, isWanted);
    }
    this.open.delete(request.id);
    if (answer && !isRefusal(answer)) for (const { wake } of this.open.values()) wake?.();
    return answer ?? OUTCOME_LOST;
  }
}

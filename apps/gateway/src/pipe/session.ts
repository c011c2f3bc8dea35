import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import { Channel } from './channel';
import { messageOf, type Reply, type RpcId, type RpcMessage, type RpcRequest } from './json-rpc';
import type { McpEndpoint } from './mcp-endpoint';
import { TOOLS_HEADER } from './wire';

export const TOOLS_CHANGED = 'notifications/tools/list_changed';
const NOT_TAKEN = refuse('gateway_offline', 'The gateway stopped before it took the request. Try again.');

interface Opening {
  readonly channel: Channel;
  /** The gateway's response to `initialize`. */
  readonly response?: RpcMessage;
}

/**
 * One client's conversation, over as many channels as the gateway's restarts take. A 2024 or 2025 client shakes hands
 * once, and this does so again on each channel. A later client has no `initialize`.
 */
export class Session {
  private opening?: Promise<Opening | Refusal>;
  private channel?: Channel;
  private ended = false;
  /** The digest of the tools when the last channel opened. Empty once they have changed since. */
  private tools?: string;

  constructor(
    private readonly endpoint: McpEndpoint,
    private readonly emit: (message: RpcMessage) => void,
    /** The tools may have changed while there was no channel to say so. */
    private readonly missedChange: () => void,
    private readonly initialize?: RpcRequest,
  ) {}

  async shakeHands(): Promise<RpcMessage | undefined> {
    const opening = await this.open();
    return isRefusal(opening) ? undefined : opening.response;
  }

  /** Undefined when the answer was lost, or given up. */
  async ask(request: RpcRequest, isWanted: () => boolean, mayRenew = true): Promise<Reply | Refusal | undefined> {
    let { channel } = this;
    if (!channel?.isOpen) {
      const opening = await this.open();
      if (isRefusal(opening)) return opening;
      if (!isWanted()) return undefined;
      ({ channel } = opening);
    }
    const outcome = await channel.ask(request);
    if (outcome === 'unread') return mayRenew ? this.ask(request, isWanted, false) : NOT_TAKEN;
    return outcome === 'lost' ? undefined : outcome;
  }

  /** Notifications and responses mean something only on the channel that they were written for. */
  tell(message: RpcMessage): void {
    this.channel?.tell(message);
  }

  giveUp(id: RpcId): void {
    this.channel?.giveUp(id);
  }

  end(): void {
    this.ended = true;
    this.channel?.close();
  }

  private open(): Promise<Opening | Refusal> {
    return (this.opening ??= this.openChannel().finally(() => (this.opening = undefined)));
  }

  private async openChannel(): Promise<Opening | Refusal> {
    const answer = await this.endpoint.openChannel(this.initialize ? 'session' : 'stateless');
    if (isRefusal(answer)) return answer;
    const channel = new Channel(answer, (message) => {
      if (message.method === TOOLS_CHANGED) this.tools = '';
      this.emit(message);
    });
    const tools = String(answer.headers[TOOLS_HEADER]);
    const response = this.initialize && (await this.replay(this.initialize, channel));
    if (isRefusal(response) || this.ended) channel.close();
    if (isRefusal(response)) return response;
    this.channel = channel;
    if ((this.tools ?? tools) !== tools) this.missedChange();
    this.tools = tools;
    return { channel, response };
  }

  private async replay(initialize: RpcRequest, channel: Channel): Promise<RpcMessage | Refusal> {
    const outcome = await channel.ask(initialize);
    if (typeof outcome === 'string') return NOT_TAKEN;
    const response = messageOf(outcome);
    if (!response.result) return refuse('invalid_input', `The handshake failed: ${response.error?.message}`);
    channel.tell({ jsonrpc: '2.0', method: 'notifications/initialized' });
    return response;
  }
}

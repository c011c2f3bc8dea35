import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import type { RpcMessage, RpcRequest } from './json-rpc';
import { readAnswer, type McpEndpoint } from './mcp-endpoint';

const GOODBYE_MS = 1_000;
const NO_HANDSHAKE = refuse('gateway_offline', 'The gateway stopped during the handshake. Try again.');

interface Handshake {
  /** The gateway's response to `initialize`. */
  readonly response: RpcMessage;
  readonly headers: OutgoingHttpHeaders;
}

/** A 2024 or 2025 client's session. The client shakes hands once; this does so again whenever the gateway has forgotten. */
export class Session {
  private current?: Promise<Handshake | Refusal>;
  private established?: Handshake;
  private readonly ended = new AbortController();

  constructor(
    private readonly endpoint: McpEndpoint,
    private readonly initialize: RpcRequest,
    private readonly emit: (message: RpcMessage) => void,
  ) {}

  async open(): Promise<RpcMessage | Refusal> {
    const handshake = await this.handshake();
    return isRefusal(handshake) ? handshake : handshake.response;
  }

  async post(message: RpcMessage, signal: AbortSignal, mayRenew = true): Promise<IncomingMessage | Refusal> {
    const handshake = await this.handshake();
    if (isRefusal(handshake)) return handshake;
    const response = await this.endpoint.post(message, handshake.headers, signal);
    if (isRefusal(response) || response.statusCode !== 404 || !mayRenew) return response;
    // An unknown session is turned away before its message is looked at, so this is not a second delivery.
    response.resume();
    if (this.established === handshake) this.current = this.established = undefined;
    return this.post(message, signal, false);
  }

  /** Notifications and responses mean something only to the session that they were written for. */
  async tell(message: RpcMessage): Promise<void> {
    if (!this.established) return;
    const { headers } = this.established;
    const response = await this.endpoint.ifRunning({ method: 'POST', headers, body: JSON.stringify(message) });
    if (!isRefusal(response)) response.resume();
  }

  async end(): Promise<void> {
    this.ended.abort();
    if (!this.established) return;
    const { headers } = this.established;
    const response = await this.endpoint.ifRunning({
      method: 'DELETE',
      headers,
      signal: AbortSignal.timeout(GOODBYE_MS),
    });
    if (!isRefusal(response)) response.resume();
  }

  private handshake(): Promise<Handshake | Refusal> {
    this.current ??= this.shakeHands().then((handshake) => {
      if (isRefusal(handshake)) this.current = undefined;
      return handshake;
    });
    return this.current;
  }

  private async shakeHands(): Promise<Handshake | Refusal> {
    const answer = await this.endpoint.post(this.initialize, {});
    if (isRefusal(answer)) return answer.code === 'outcome_lost' ? NO_HANDSHAKE : answer;
    const response = (await readAnswer(answer, this.emit)) ?? NO_HANDSHAKE;
    if (isRefusal(response)) return response;
    if (!response.result) {
      const denied = answer.statusCode === 401 || answer.statusCode === 403;
      return refuse(denied ? 'access_denied' : 'invalid_input', `The handshake failed: ${response.error?.message}`);
    }

    const headers = {
      'mcp-session-id': answer.headers['mcp-session-id'] ?? '',
      'mcp-protocol-version': String(response.result['protocolVersion']),
    };
    const handshake = (this.established = { response, headers });
    await this.tell({ jsonrpc: '2.0', method: 'notifications/initialized' });
    void this.listen(headers);
    return handshake;
  }

  /** The stream on which the gateway speaks unasked. It ends with the session. */
  private async listen(headers: OutgoingHttpHeaders): Promise<void> {
    const stream = await this.endpoint.ifRunning({ method: 'GET', headers, signal: this.ended.signal });
    if (!isRefusal(stream)) await readAnswer(stream, this.emit);
  }
}

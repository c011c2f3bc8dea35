import type { IncomingMessage, OutgoingHttpHeaders } from 'node:http';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import type { DataFolder } from '../data-folder/data-folder';
import { chooseConnection, connectionGone, type Choice, type Chosen } from '../gateway-link/choose-connection';
import { GatewayLink, type GatewayRequest } from '../gateway-link/gateway-link';
import { parseJson, readJson } from '../gateway-link/http-exchange';
import { isMessage, type RpcMessage } from './json-rpc';
import { readLines } from './lines';

const ACCEPT = 'application/json, text/event-stream';

/** The site's MCP URL on the gateway, reached with the chosen connection's credential. */
export class McpEndpoint {
  private target?: Chosen & { readonly link: GatewayLink };

  constructor(
    private readonly folder: DataFolder,
    private readonly choice: Choice,
  ) {}

  /** Starts the gateway if need be. */
  post(message: RpcMessage, headers: OutgoingHttpHeaders, signal?: AbortSignal): Promise<IncomingMessage | Refusal> {
    return this.request('send', { method: 'POST', headers, body: JSON.stringify(message), signal });
  }

  /** For what is not worth starting a gateway that the person has stopped. */
  ifRunning(request: Omit<GatewayRequest, 'path'>): Promise<IncomingMessage | Refusal> {
    return this.request('sendIfRunning', request);
  }

  private async request(
    how: 'send' | 'sendIfRunning',
    request: Omit<GatewayRequest, 'path'>,
  ): Promise<IncomingMessage | Refusal> {
    try {
      if (!this.target) {
        const chosen = chooseConnection(this.folder.connections(), this.choice);
        if (isRefusal(chosen)) return chosen;
        const { connectionId: id } = chosen;
        const link = new GatewayLink(this.folder, () => this.folder.connection(id).read() ?? connectionGone(id));
        this.target = { ...chosen, link };
      }
      const path = `/mcp/${encodeURIComponent(this.target.siteId)}`;
      return await this.target.link[how]({ ...request, path, headers: { ...request.headers, accept: ACCEPT } });
    } catch (error) {
      return refuse('gateway_offline', `${(error as Error).message} Run \`sitebridge doctor\`.`);
    }
  }
}

/** The JSON values in an answer, be it one body or a stream of events. Throws if the answer breaks off. */
async function* valuesIn(response: IncomingMessage): AsyncGenerator<unknown> {
  if (!response.headers['content-type']?.startsWith('text/event-stream')) {
    yield await readJson(response);
    return;
  }
  for await (const line of readLines(response, Infinity)) {
    // The gateway writes each message on one line.
    if (typeof line === 'string' && line.startsWith('data:')) yield parseJson(line.slice('data:'.length));
  }
}

/**
 * Gives the response that an answer ends with, or the gateway's refusal, and passes on the messages before it.
 * Undefined when the answer broke off first.
 */
export function readAnswer(
  response: IncomingMessage,
  emit: (message: RpcMessage) => void,
): Promise<RpcMessage | Refusal | undefined> {
  return new Promise((resolve) => {
    // Read to the end even after the response, or the socket could not be used again.
    const read = async (): Promise<undefined> => {
      for await (const value of valuesIn(response)) {
        if (isMessage(value) && value.method !== undefined) emit(value);
        else if (isMessage(value) || isRefusal(value)) resolve(value);
      }
    };
    read().then(resolve, () => resolve(undefined));
  });
}

import type { IncomingMessage } from 'node:http';
import { isRefusal, refuse, type Refusal } from '@sitebridge/protocol';
import type { DataFolder } from '../data-folder/data-folder';
import { chooseConnection, connectionGone, type Choice, type Chosen } from '../gateway-link/choose-connection';
import { GatewayLink } from '../gateway-link/gateway-link';
import { OPEN_BODY, readJson } from '../gateway-link/http-exchange';
import { CHANNEL_TYPE, KIND_HEADER, type ChannelKind } from './wire';

const OTHER_VERSION = refuse(
  'gateway_offline',
  'The running gateway is another version of SiteBridge. Run `sitebridge stop`, and try again.',
);

async function refusalIn(response: IncomingMessage): Promise<Refusal> {
  const { socket, statusCode } = response;
  // The request's body has no end, so its socket is good for nothing else.
  const body = (await readJson(response).finally(() => socket.destroy())) as { error?: { data?: unknown } } | undefined;
  return statusCode !== 404 && isRefusal(body?.error?.data) ? body.error.data : OTHER_VERSION;
}

/** The site's MCP server on the gateway, reached with the chosen connection's credential. */
export class McpEndpoint {
  private target?: Chosen & { readonly link: GatewayLink };

  constructor(
    private readonly folder: DataFolder,
    private readonly choice: Choice,
  ) {}

  /** Starts the gateway if need be. */
  async openChannel(kind: ChannelKind): Promise<IncomingMessage | Refusal> {
    try {
      if (!this.target) {
        const chosen = chooseConnection(this.folder.connections(), this.choice);
        if (isRefusal(chosen)) return chosen;
        const { connectionId: id } = chosen;
        const link = new GatewayLink(this.folder, () => this.folder.connection(id).read() ?? connectionGone(id));
        this.target = { ...chosen, link };
      }
      const response = await this.target.link.send({
        method: 'POST',
        path: `/mcp/${encodeURIComponent(this.target.siteId)}/pipe`,
        headers: { 'content-type': CHANNEL_TYPE, [KIND_HEADER]: kind },
        body: OPEN_BODY,
      });
      return isRefusal(response) || response.statusCode === 200 ? response : await refusalIn(response);
    } catch (error) {
      return refuse('gateway_offline', `${(error as Error).message} Run \`sitebridge doctor\`.`);
    }
  }
}

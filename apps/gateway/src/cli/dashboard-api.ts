import {
  isRefusal,
  refuse,
  type ClientConfigs,
  type Overview,
  type Refusal,
  type SiteView,
} from '@sitebridge/protocol';
import type { DataFolder } from '../data-folder/data-folder';
import { chooseConnection, type Choice } from '../gateway-link/choose-connection';
import { ANSWER_LOST, GatewayLink, type GatewayRequest } from '../gateway-link/gateway-link';
import { readJson } from '../gateway-link/http-exchange';
import { orFail } from './terminal';

export function sitePath(id: string, rest = ''): string {
  return `/api/sites/${encodeURIComponent(id)}${rest}`;
}

/** The gateway's REST interface, under the dashboard's credential. */
export class DashboardApi {
  private readonly link: GatewayLink;

  constructor(folder: DataFolder) {
    this.link = new GatewayLink(folder, () => {
      const stored = folder.dashboard.read();
      return stored && { id: 'dashboard', token: stored.token };
    });
  }

  /** Starts the gateway if need be, and ends the subcommand if it refuses. A string is sent as it is. */
  async call<Answer>(method: GatewayRequest['method'], path: string, body?: object | string): Promise<Answer> {
    return orFail(await this.request<Answer>('send', method, path, body));
  }

  ifRunning<Answer>(method: GatewayRequest['method'], path: string): Promise<Answer | Refusal> {
    return this.request('sendIfRunning', method, path);
  }

  overview(): Promise<Overview> {
    return this.call('GET', '/api/overview');
  }

  async site(id: string): Promise<SiteView> {
    const site = (await this.overview()).sites.find((each) => each.id === id);
    return orFail(site ?? refuse('not_found', `There is no site ${JSON.stringify(id)}. See \`sitebridge site list\`.`));
  }

  async configs(choice: Choice): Promise<ClientConfigs> {
    const { connectionId, siteId } = orFail(chooseConnection((await this.overview()).connections, choice));
    return this.call('GET', `/api/connections/${connectionId}/config/${siteId}`);
  }

  private async request<Answer>(
    how: 'send' | 'sendIfRunning',
    method: GatewayRequest['method'],
    path: string,
    body: object | string = {},
  ): Promise<Answer | Refusal> {
    const text = typeof body === 'string' ? body : JSON.stringify(body);
    const response = await this.link[how]({ method, path, body: method === 'GET' ? undefined : text });
    if (isRefusal(response)) return response;
    const answer = await readJson(response).catch(() => ANSWER_LOST);
    const status = response.statusCode ?? 0;
    if (status < 300 || isRefusal(answer)) return answer as Answer | Refusal;
    return refuse('internal_error', `The gateway answered with status ${status}. Run \`sitebridge doctor\`.`);
  }
}

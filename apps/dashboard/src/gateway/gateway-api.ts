import { inject, Injectable } from '@angular/core';
import { isRefusal, refuse } from '@sitebridge/protocol';
import type { ClientConfigs, ConnectionView, NewConnection, NewSite, PairingCode } from '@sitebridge/protocol';
import type { Refusal, SiteChange, SiteCheck, SiteView } from '@sitebridge/protocol';
import type { ImportReport, SiteToolList, SiteToolView, ToolOutcome, ToolsFile, ToolTest } from '@sitebridge/protocol';
import { firstValueFrom } from 'rxjs';
import { GatewayLink } from './gateway-link';
import { requestInit, type Method } from './http';

const OFFLINE = refuse('gateway_offline', 'The gateway is not answering. Run "sitebridge start", then try again.');

@Injectable({ providedIn: 'root' })
export class GatewayApi {
  private readonly link = inject(GatewayLink);

  issuePairingCode(): Promise<PairingCode | Refusal> {
    return this.send('POST', 'pairing-codes');
  }

  addSite(site: NewSite): Promise<SiteView | Refusal> {
    return this.send('POST', 'sites', site);
  }

  editSite(id: string, change: SiteChange): Promise<SiteView | Refusal> {
    return this.send('PATCH', `sites/${id}`, change);
  }

  checkSite(id: string): Promise<SiteCheck | Refusal> {
    return this.send('POST', `sites/${id}/ready`);
  }

  addConnection(connection: NewConnection): Promise<ConnectionView | Refusal> {
    return this.send('POST', 'connections', connection);
  }

  configs(connectionId: string, siteId: string): Promise<ClientConfigs | Refusal> {
    return this.send('GET', `connections/${connectionId}/config/${siteId}`);
  }

  remove(kind: 'site' | 'connection' | 'browser', id: string): Promise<null | Refusal> {
    return this.send('DELETE', `${kind}s/${id}`);
  }

  siteTools(siteId: string): Promise<SiteToolList | Refusal> {
    return this.send('GET', `sites/${siteId}/site-tools`);
  }

  /** `tool` is as the person typed it. */
  editTool(siteId: string, name: string, tool: object): Promise<SiteToolView | Refusal> {
    return this.send('PUT', `sites/${siteId}/site-tools/${name}`, { tool });
  }

  pinTool(siteId: string, name: string, pinned: boolean): Promise<SiteToolView | Refusal> {
    return this.send('PATCH', `sites/${siteId}/site-tools/${name}`, { pinned });
  }

  testTool(siteId: string, name: string, args: ToolTest['args']): Promise<ToolOutcome | Refusal> {
    return this.send('POST', `sites/${siteId}/site-tools/${name}/test`, { args });
  }

  removeTool(siteId: string, name: string): Promise<null | Refusal> {
    return this.send('DELETE', `sites/${siteId}/site-tools/${name}`);
  }

  exportTools(siteId: string): Promise<ToolsFile | Refusal> {
    return this.send('GET', `sites/${siteId}/export`);
  }

  importTools(siteId: string, file: File): Promise<ImportReport | Refusal> {
    return this.send('POST', `sites/${siteId}/import`, file);
  }

  discover(siteId: string): Promise<ToolOutcome | Refusal> {
    return this.send('POST', `sites/${siteId}/discover`);
  }

  private async send<Result>(method: Method, path: string, body?: object): Promise<Result | Refusal> {
    const link = await firstValueFrom(this.link.state$);
    if (link.state !== 'online') return OFFLINE;
    try {
      const response = await fetch(`/api/${path}`, requestInit(method, { token: link.token, body }));
      const answer: unknown = response.status === 204 ? null : await response.json();
      if (response.ok) return answer as Result;
      return isRefusal(answer)
        ? answer
        : refuse('internal_error', `The gateway answered ${response.status}. Try again.`);
    } catch {
      return OFFLINE;
    }
  }
}

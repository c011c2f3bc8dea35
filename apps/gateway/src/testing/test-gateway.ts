import { once } from 'node:events';
import { mkdtempSync, rmSync } from 'node:fs';
import { request, type IncomingHttpHeaders, type IncomingMessage } from 'node:http';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { text } from 'node:stream/consumers';
import { isRefusal, type ActionUpdate, type ClientConfigs, type Overview, type SiteView } from '@sitebridge/protocol';
import { DataFolder } from '../data-folder/data-folder';
import { startGateway, type RunningGateway } from '../main';
import { connectAiApp, type AiApp, type Endpoint, type Revision } from './ai-app';
import { ManualClock } from './manual-clock';
import { ScriptedBrowser, statusOutcome, type Identity } from './scripted-browser';

export interface Reply {
  readonly status: number;
  readonly headers: IncomingHttpHeaders;
  readonly body: any;
}

export interface ReadySite {
  readonly siteId: string;
  readonly connectionId: string;
  readonly identity: Identity;
  readonly browser: ScriptedBrowser;
}

const cleanUps: (() => unknown)[] = [];

afterEach(async () => {
  for (const cleanUp of cleanUps.splice(0).reverse()) await cleanUp();
  jest.restoreAllMocks();
});

export function afterThisTest(cleanUp: () => unknown): void {
  cleanUps.push(cleanUp);
}

export function temporaryFolder(): DataFolder {
  const parent = mkdtempSync(join(tmpdir(), 'sitebridge-test-'));
  afterThisTest(() => rmSync(parent, { recursive: true, force: true }));
  return new DataFolder(join(parent, 'data'));
}

/** A real gateway on a folder of its own, which is closed after the test. */
export class TestGateway {
  readonly folder = temporaryFolder();
  readonly clock = new ManualClock();
  running!: RunningGateway;
  port = 0;

  private constructor(private readonly approvalWaitSeconds: number) {}

  static async start(approvalWaitSeconds = 0): Promise<TestGateway> {
    const gateway = new TestGateway(approvalWaitSeconds);
    await gateway.open();
    return gateway;
  }

  get token(): string {
    return this.folder.dashboard.read()!.token;
  }

  async open(): Promise<void> {
    this.clock.clear();
    const running = await startGateway({
      dataDir: this.folder.path,
      port: 0,
      approvalWaitSeconds: this.approvalWaitSeconds,
    });
    if (isRefusal(running)) throw new Error(running.message);
    afterThisTest(running.close);
    this.running = running;
    this.port = Number(new URL(running.url).port);
  }

  async restart(): Promise<void> {
    await this.running.close();
    await this.open();
  }

  /** Not `fetch`, which will not send a Host of our choosing. A string body is sent as it is. */
  async http(method: string, path: string, body?: unknown, headers: Record<string, string> = {}): Promise<Reply> {
    const type = body === undefined ? {} : { 'content-type': 'application/json' };
    const outgoing = request(this.running.url + path, { method, agent: false, headers: { ...type, ...headers } });
    outgoing.end(typeof body === 'string' ? body : JSON.stringify(body));
    const [response] = (await once(outgoing, 'response')) as [IncomingMessage];
    const answer = await text(response);
    return { status: response.statusCode!, headers: response.headers, body: answer && JSON.parse(answer) };
  }

  api(method: string, path: string, body?: unknown): Promise<Reply> {
    return this.http(method, `/api${path}`, body, { authorization: `Bearer ${this.token}` });
  }

  async overview(): Promise<Overview> {
    return (await this.api('GET', '/overview')).body;
  }

  async addSite(url = 'mail.example'): Promise<{ siteId: string; connectionId: string }> {
    const { id }: SiteView = (await this.api('POST', '/sites', { url })).body;
    const { connections } = await this.overview();
    return { siteId: id, connectionId: connections.find(({ firstFor }) => firstFor.includes(id))!.id };
  }

  async addConnection(...siteIds: string[]): Promise<string> {
    return (await this.api('POST', '/connections', { name: 'Second app', siteIds })).body.id;
  }

  dial(): Promise<ScriptedBrowser> {
    return ScriptedBrowser.dial(this.port);
  }

  async pair(): Promise<Identity> {
    const browser = await this.dial();
    browser.send('pair', { code: (await this.api('POST', '/pairing-codes')).body.code, name: 'Chrome' });
    return browser.next('paired');
  }

  async signOn(identity: Identity, actions: ActionUpdate[] = []): Promise<ScriptedBrowser> {
    const browser = await this.dial();
    await browser.prove(identity);
    browser.send('sync', { actions });
    await browser.settle();
    return browser;
  }

  /** A site that has been through the whole set-up, in a browser of its own. */
  async readySite(url?: string): Promise<ReadySite> {
    const site = await this.addSite(url);
    const identity = await this.pair();
    const browser = await this.signOn(identity);
    await browser.allow(site.siteId);
    await Promise.all([this.api('POST', `/sites/${site.siteId}/ready`), browser.answer(statusOutcome('open'))]);
    return { ...site, identity, browser };
  }

  async endpoint({ connectionId, siteId }: { connectionId: string; siteId: string }): Promise<Endpoint> {
    const { http }: ClientConfigs = (await this.api('GET', `/connections/${connectionId}/config/${siteId}`)).body;
    return Object.values(http.mcpServers)[0]!;
  }

  async aiApp(
    site: { connectionId: string; siteId: string },
    revision: Revision = '2025-11-25',
    name = 'Test app',
  ): Promise<AiApp> {
    const app = await connectAiApp(await this.endpoint(site), revision, name);
    afterThisTest(() => app.client.close());
    return app;
  }
}

import { join } from 'node:path';
import { textOf, type Peer, type Send, type Step, type Ways } from '../contender';
import { attach, PACKAGES, startPeerBrowser, type PeerBrowser } from './peer-browser';

export const CHROME_DEVTOOLS_MCP = 'chrome-devtools-mcp';

const CLI = join(PACKAGES, 'chrome-devtools-mcp/out/Default/gen/src/bin/chrome-devtools-mcp.js');
const FASTEST = ['--no-page-id-routing', '--no-devtools-comments'];
const NO_MAPS = '--no-source-maps';
const UNUSED = ['emulation', 'performance', 'network', 'memory'].map((category) => `--no-category-${category}`);
const NO_TELEMETRY = ['--no-usage-statistics', '--no-performance-crux'];

/** In place of the settings for reading and acting. */
export function forDebugging(hasSourceMaps: boolean) {
  return ['--no-category-memory', ...(hasSourceMaps ? [] : [NO_MAPS])];
}

export function chromeDevtoolsMcpServer({ endpoint, folder }: PeerBrowser, settings = [NO_MAPS, ...UNUSED]) {
  return {
    command: process.execPath,
    args: [CLI, '--browserUrl', endpoint, ...FASTEST, ...settings, ...NO_TELEMETRY],
    env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
    cwd: folder,
  };
}

function ways(send: Send): Ways {
  const call = textOf(send);
  const read = () => call('take_snapshot');

  async function run(step: Step, isLast: boolean) {
    const look = isLast ? { includeSnapshot: true } : {};
    if (step.do === 'click') return call('click', { uid: step.ref, ...look });
    if (step.do !== 'enter') return call('fill', { uid: step.ref, value: step.value, ...look });
    // This goes to the focused field, which the snapshot shows the to-do list's to be.
    const typed = await call('type_text', { text: step.value, submitKey: 'Enter' });
    return isLast ? read() : typed;
  }

  return {
    read,
    open: (url) => call('navigate_page', { url }).then(read),
    find: read,
    async act(steps) {
      const elements = steps.flatMap((step) =>
        step.do === 'fill' || step.do === 'select' ? { uid: step.ref, value: step.value } : [],
      );
      const isForm = elements.length > 1;
      let reply = isForm ? await call('fill_form', { elements }) : '';
      for (const step of steps.slice(isForm ? elements.length : 0)) reply = await run(step, step === steps.at(-1));
      return reply;
    },
    screenshot: async () => (await send(['take_screenshot', { format: 'jpeg' }])).image,
  };
}

export async function chromeDevtoolsMcp(scratch: string, settings?: string[]): Promise<Peer> {
  return {
    ...(await attach(await startPeerBrowser(scratch), (browser) => chromeDevtoolsMcpServer(browser, settings))),
    name: CHROME_DEVTOOLS_MCP,
    kind: 'mcp peer',
    ways,
    refAt: (reply, index) => /uid=(\w+)/.exec(reply.slice(reply.lastIndexOf('\n', index)))?.[1],
  };
}

import { join } from 'node:path';
import { textOf, type Peer, type Send, type Step, type Ways } from '../contender';
import { attach, PACKAGES, startPeerBrowser, type PeerBrowser } from './peer-browser';

export const PLAYWRIGHT_MCP = 'Playwright MCP';

const CLI = join(PACKAGES, '@playwright/mcp/cli.js');
const FASTEST = ['--timeout-settle', '0', '--codegen', 'none', '--no-webmcp'];

export function playwrightMcpServer({ endpoint, folder }: PeerBrowser) {
  return { command: process.execPath, args: [CLI, '--cdp-endpoint', endpoint, ...FASTEST], cwd: folder };
}

function ways(send: Send): Ways {
  const call = textOf(send);
  const read = () => call('browser_snapshot');

  function run(step: Step) {
    const target = step.ref;
    switch (step.do) {
      case 'click':
        return call('browser_click', { target });
      case 'select':
        return call('browser_select_option', { target, values: [step.value] });
      case 'enter':
        return call('browser_type', { target, text: step.value, submit: true });
      case 'fill':
        return call('browser_type', { target, text: step.value });
    }
  }

  return {
    read,
    // Its reply to a navigation only names a file.
    open: (url) => call('browser_navigate', { url }).then(read),
    find: (text) => call('browser_find', { text }),
    async act(steps) {
      const fields = steps.flatMap((step) =>
        step.do === 'fill' || step.do === 'select'
          ? { target: step.ref, name: step.name, type: step.role, value: step.value }
          : [],
      );
      const isForm = fields.length > 1;
      let reply = isForm ? await call('browser_fill_form', { fields }) : '';
      for (const step of steps.slice(isForm ? fields.length : 0)) reply = await run(step);
      // Typing tells nothing of the page. The shortest wait is the cheapest call that answers with the changes.
      if (steps.at(-1)!.do === 'fill') reply = await call('browser_wait_for', { time: 0.001 });
      // It leaves out changes that are longer than the page.
      return reply.includes('### Snapshot changes') ? reply : read();
    },
    screenshot: async () => (await send(['browser_take_screenshot', { type: 'jpeg' }])).image,
  };
}

export async function startPlaywrightMcp(scratch: string) {
  return attach(await startPeerBrowser(scratch), playwrightMcpServer);
}

export async function playwrightMcp(scratch: string): Promise<Peer> {
  return {
    ...(await startPlaywrightMcp(scratch)),
    name: PLAYWRIGHT_MCP,
    kind: 'mcp peer',
    ways,
    refAt: (reply, index) => /\[ref=(\w+)\]/.exec(reply.slice(index))?.[1],
  };
}

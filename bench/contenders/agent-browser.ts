import { execFile } from 'node:child_process';
import { chmodSync } from 'node:fs';
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { textOf, type Peer, type Send, type Step, type Ways } from '../contender';
import { attach, PACKAGES, startPeerBrowser, type PeerBrowser } from './peer-browser';

export const AGENT_BROWSER_CLI = 'agent-browser, CLI';

/** The native program. The package's own launcher would add Node's start to each command. */
const PROGRAM = join(
  PACKAGES,
  `agent-browser/bin/agent-browser-${process.platform}-${process.arch}${process.platform === 'win32' ? '.exe' : ''}`,
);
const WHOLE = ['snapshot', '-c'];
const CHANGES = [...WHOLE, '--delta'];
const CONTROLS = ['snapshot', '-i'];

type Command = string[];

function commandsFor(step: Step): Command[] {
  const target = `@${step.ref}`;
  if (step.do === 'click') return [['click', target]];
  if (step.do !== 'enter') return [[step.do, target, step.value]];
  return [
    ['fill', target, step.value],
    ['press', 'Enter'],
  ];
}

/** Every job is a list of commands. The three ways to drive it differ in how `run` sends them. */
function waysThrough(run: (commands: Command[]) => Promise<string>, screenshot: Ways['screenshot']): Ways {
  return {
    read: () => run([WHOLE]),
    open: (url, look) => run([['open', url], look === 'page' ? WHOLE : CONTROLS]),
    // Its own `find` gives an element's text, but neither a ref nor the rest of the line.
    find: () => run([WHOLE]),
    act: (steps) => run([...steps.flatMap(commandsFor), CHANGES]),
    screenshot,
  };
}

function quoted(words: Command, mark: string) {
  return words.map((word) => (word.includes(' ') ? mark + word + mark : word)).join(' ');
}

function cliWays(send: Send): Ways {
  const call = (words: Command) => textOf(send)('agent-browser', { words });
  return waysThrough(
    (commands) => call(commands.length > 1 ? ['batch', ...commands.map((words) => quoted(words, "'"))] : commands[0]!),
    async () => readFile(/saved to (.+)/.exec(await call(['screenshot', '--screenshot-format', 'jpeg']))![1]!),
  );
}

const TOOL_ARGUMENTS: Record<string, (...words: string[]) => Record<string, unknown>> = {
  open: (url) => ({ url }),
  click: (selector) => ({ selector }),
  fill: (selector, text) => ({ selector, text }),
  select: (selector, value) => ({ selector, values: [value] }),
  press: (key) => ({ key }),
  snapshot: (flag, delta) =>
    flag === '-i' ? {} : { interactive: false, compact: true, delta: delta ? true : undefined },
};

function mcpWays(send: Send, inBatches: boolean): Ways {
  const call = textOf(send);
  async function run(commands: Command[]) {
    if (inBatches && commands.length > 1) return call('agent_browser_batch', { commands });
    let reply = '';
    for (const [name, ...words] of commands)
      reply = await call(`agent_browser_${name}`, TOOL_ARGUMENTS[name!]!(...words));
    return reply;
  }
  return waysThrough(run, async () => (await send(['agent_browser_screenshot', { format: 'jpeg' }])).image);
}

/** Its daemon's socket and files go in the browser's folder, so that each way has a daemon of its own. */
function environment({ port, folder }: PeerBrowser) {
  return {
    AGENT_BROWSER_CDP: port,
    AGENT_BROWSER_NO_VERSION_CHECK: '1',
    AGENT_BROWSER_SOCKET_DIR: folder,
    HOME: folder,
  };
}

export async function agentBrowser(scratch: string, way: 'CLI' | 'MCP' | 'MCP batch'): Promise<Peer> {
  chmodSync(PROGRAM, 0o755);
  const browser = await startPeerBrowser(scratch);
  const options = { env: environment(browser), cwd: browser.folder };
  const shell = async (words: Command) =>
    (await promisify(execFile)(PROGRAM, words, { ...options, maxBuffer: Infinity })).stdout;

  // Its default tools have no batch.
  const args = way === 'MCP batch' ? ['mcp', '--tools', 'core,debug'] : ['mcp'];
  const server = way === 'CLI' ? undefined : await attach(browser, () => ({ command: PROGRAM, args, ...options }));
  const sendToShell: Send = async ([program, { words } = {}]) => ({
    written: `${program} ${quoted(words as Command, '"')}`,
    text: await shell(words as Command),
  });
  return {
    name: `agent-browser, ${way}`,
    kind: server ? 'mcp peer' : 'cli peer',
    onlyBatches: way === 'MCP batch',
    tab: browser.tab,
    send: server?.send ?? sendToShell,
    ways: (send) => (server ? mcpWays(send, way === 'MCP batch') : cliWays(send)),
    refAt: (reply, index) => /\bref=(\w+)/.exec(reply.slice(index))?.[1],
    catchUp: () => shell([...CHANGES, '--full']),
    async stop() {
      await shell(['close']);
      await (server ?? browser).stop();
    },
  };
}

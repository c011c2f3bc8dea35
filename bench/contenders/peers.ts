import type { Peer } from '../contender';
import { agentBrowser } from './agent-browser';
import { chromeDevtoolsMcp } from './chrome-devtools-mcp';
import { playwrightMcp } from './playwright-mcp';

const PEERS: Record<string, (scratch: string) => Promise<Peer>> = {
  playwright: playwrightMcp,
  devtools: chromeDevtoolsMcp,
  'agent-mcp': (scratch) => agentBrowser(scratch, 'MCP'),
  'agent-batch': (scratch) => agentBrowser(scratch, 'MCP batch'),
  'agent-cli': (scratch) => agentBrowser(scratch, 'CLI'),
};

const ALL = Object.keys(PEERS);
const WANTED = process.env['BENCH_PEERS']?.split(',').filter((key) => key !== 'none') ?? ALL;
if (!WANTED.every((key) => ALL.includes(key))) throw new Error(`BENCH_PEERS takes none, or some of ${ALL.join(',')}.`);

export const HAS_ALL_PEERS = ALL.every(isWanted);

export function isWanted(key: string) {
  return WANTED.includes(key);
}

export function startPeers(scratch: string) {
  return Promise.all(WANTED.map((key) => PEERS[key]!(scratch)));
}

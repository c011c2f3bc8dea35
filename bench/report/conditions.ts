import { spawnSync } from 'node:child_process';
import { availableParallelism, cpus, loadavg, totalmem, type } from 'node:os';
import { figure } from '../../e2e/apps/tasks/cost-table';
import { ROOT } from '../../e2e/support/gateway';
import manifest from '../package.json' with { type: 'json' };

const PEER_PACKAGES = ['@playwright/mcp', 'chrome-devtools-mcp', 'agent-browser'] as const;

const commit = spawnSync('git', ['describe', '--always', '--dirty'], { cwd: ROOT, encoding: 'utf8' }).stdout?.trim();
const rounds = process.env['BENCH_ROUNDS'] ? `, with \`BENCH_ROUNDS=${process.env['BENCH_ROUNDS']}\`` : '';

/** Tells one run's sections from another's. */
export const RUN = `Measured at commit \`${commit || 'unknown'}\`${rounds}; load average ${figure(loadavg()[0]!, 1)} at the start.`;

export function conditions(chromium = 'of unknown version') {
  const peers = PEER_PACKAGES.map((name) => `${name} ${manifest.devDependencies[name]}`);
  return (
    `${cpus()[0]?.model}, ${availableParallelism()} cores, ${figure(totalmem() / 2 ** 30)} GiB, ${type()}.\n` +
    `Node ${process.versions.node}, headless Chromium ${chromium}, ${peers.join(', ')}.`
  );
}

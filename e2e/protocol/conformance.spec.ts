import { execFile } from 'node:child_process';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from '../support/fixtures';
import { NOT_APPLICABLE, RUNS, type ConformanceRun } from './conformance-checks';
import { startCredentialProxy } from './credential-proxy';
import { httpConfig } from './deployment';
import { installSidePackage } from './side-package';

const FOLDER = join(import.meta.dirname, 'conformance-suite');
const NODE = join(FOLDER, 'node_modules/node/bin', process.platform === 'win32' ? 'node.exe' : 'node');

interface Check {
  /** `scenario/check`. */
  readonly name: string;
  readonly status: string;
  readonly errorMessage?: string;
}

/** Runs every scenario of the revision, so that a new one cannot go unnoticed. */
async function runSuite({ suite, revision }: ConformanceRun, url: string, results: string): Promise<Check[]> {
  const script = join(FOLDER, 'node_modules', suite, 'dist/index.js');
  const args = [script, 'server', '--url', url, '--suite', 'all', '--spec-version', revision, '-o', results];
  // The exit code says nothing: scenarios that do not apply fail too.
  const error = await new Promise((resolve) => execFile(NODE, args, { maxBuffer: Infinity }, resolve));
  if (!existsSync(results)) throw error;
  return readdirSync(results).flatMap((folder) => {
    const scenario = folder.replace(/^server-|-\d{4}-\d\d-\d\dT.*$/g, '');
    const checks: any[] = JSON.parse(readFileSync(join(results, folder, 'checks.json'), 'utf8'));
    return checks.map(({ id, status, errorMessage }) => ({ name: `${scenario}/${id}`, status, errorMessage }));
  });
}

// In one worker, so that the suites are installed once.
test.describe.configure({ mode: 'default', timeout: 180_000 });
test.beforeAll(() => installSidePackage(FOLDER));

for (const run of RUNS) {
  test(`every check of ${run.suite} that applies passes for ${run.revision}`, async ({ gateway, site, scratch }) => {
    const { url, headers } = await httpConfig(gateway, site.connectionId, site.id);
    const proxy = await startCredentialProxy(url, headers);
    const checks = await runSuite(run, proxy.url, join(scratch, 'results')).finally(proxy.stop);

    const excused = Object.values(NOT_APPLICABLE).flat();
    const applying = checks.filter(({ name }) => !excused.some((start) => name.startsWith(start)));
    const expected = Object.entries(run.passes).flatMap(([scenario, ids]) => ids.map((id) => `${scenario}/${id}`));
    expect(applying.filter(({ status }) => status !== 'SUCCESS')).toEqual([]);
    expect([...new Set(applying.map(({ name }) => name))].sort()).toEqual(expected.sort());
  });
}

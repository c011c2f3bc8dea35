// The npm scripts. Each first installs what it needs, so that any of them works in a fresh clone.
import '../bin/require-node.mjs';
import { ensureBuild, ensureChrome, ensureDependencies, ensureXvfb } from './prerequisites.mjs';
import { fail, tool } from './programs.mjs';

const [script, ...args] = process.argv.slice(2);

/** In this process, so that signals reach it. Relative paths mean what they meant where npm was typed. */
async function sitebridge(subcommand) {
  process.chdir(process.env.INIT_CWD ?? '.');
  process.argv.splice(2, Infinity, subcommand, ...args);
  await import('../bin/sitebridge.mjs');
}

async function playwright(...options) {
  ensureBuild();
  await ensureChrome();
  tool('playwright', ['test', ...options, ...args]);
}

const SCRIPTS = {
  build: ensureBuild,
  prepare() {
    // npm 10 runs `prepare` for `npm pack` even under --ignore-scripts.
    if (process.env.npm_config_ignore_scripts !== 'true') ensureBuild();
  },
  async start() {
    ensureBuild();
    await sitebridge('start');
  },
  async demo() {
    ensureBuild();
    await ensureChrome();
    await sitebridge('demo');
  },
  async test() {
    ensureDependencies();
    // The module boundary rule passes silently unless Nx has worked out the project graph.
    tool('nx', ['show', 'projects']);
    tool('eslint', ['.']);
    tool('prettier', ['--check', '.']);
    tool('tsc', ['-p', '.']);
    ensureBuild();
    await ensureChrome();
    ensureXvfb();
    tool('jest', []);
    tool('playwright', ['test', '--project=product', ...args]);
  },
  'test:apps': () => playwright('--project=apps'),
  bench: () => playwright('--config', 'bench/playwright.config.ts'),
};

if (!Object.hasOwn(SCRIPTS, script)) fail(`Name one of these: ${Object.keys(SCRIPTS).join(', ')}.`);
await SCRIPTS[script]();

#!/usr/bin/env node
import './require-node.mjs';

// Not imported, which would load all that the module can offer.
const { existsSync } = process.getBuiltinModule('node:fs');
const args = process.argv.slice(2);
// AI apps start the pipe often and keep it running, so it does not go through the larger CLI.
const isPipe = args[0] === 'mcp' && !args.includes('--help') && !args.includes('-h');
const entry = new URL(`../dist/gateway/${isPipe ? 'pipe' : 'cli'}.mjs`, import.meta.url);

if (!existsSync(entry)) {
  console.error('SiteBridge is not built yet. Run `npm start` in its folder, or `npm ci` to build it only.');
  process.exitCode = 1;
} else {
  const { main } = await import(entry.href);
  await main(isPipe ? args.slice(1) : args);
}

#!/usr/bin/env node
import { existsSync } from 'node:fs';

const args = process.argv.slice(2);
// AI apps start the pipe often and keep it running, so it does not go through the larger CLI.
const isPipe = args[0] === 'mcp' && !args.includes('--help') && !args.includes('-h');
const entry = new URL(`../dist/gateway/${isPipe ? 'pipe' : 'cli'}.mjs`, import.meta.url);
const [major, minor] = process.versions.node.split('.').map(Number);

if (major < 20 || (major === 20 && minor < 19)) {
  console.error(`SiteBridge needs Node 20.19 or newer, and this is ${process.version}. Get it from nodejs.org.`);
  process.exitCode = 1;
} else if (!existsSync(entry)) {
  console.error('SiteBridge is not built yet. Run `npm start` in its folder, or `npm ci` to build it only.');
  process.exitCode = 1;
} else {
  const { main } = await import(entry.href);
  await main(isPipe ? args.slice(1) : args);
}

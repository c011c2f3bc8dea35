import { clientConfigs, serverName } from './index';

const site = { id: 's0123abcd', name: 'Mail' };
const source = {
  site,
  connection: { id: 'c1', token: 'secret', firstFor: [site.id] },
  gatewayUrl: 'http://127.0.0.1:4319',
  paths: { node: '/bin/node', bin: '/app/sitebridge.mjs', dataFolder: '/my data' },
};

test('only the HTTP configuration holds the token', () => {
  const args = ['/app/sitebridge.mjs', 'mcp', '--site', site.id, '--data-dir', '/my data'];
  const url = 'http://127.0.0.1:4319/mcp/s0123abcd';
  expect(clientConfigs(source)).toEqual({
    stdio: { mcpServers: { mail: { command: '/bin/node', args } } },
    http: { mcpServers: { mail: { type: 'http', url, headers: { Authorization: 'Bearer secret' } } } },
  });
});

test("a connection that is not the site's first is named on the command line", () => {
  const { stdio } = clientConfigs({ ...source, connection: { ...source.connection, firstFor: [] } });
  expect(stdio.mcpServers['mail']?.args.join(' ')).toContain('--site s0123abcd --connection c1');
});

test.each([
  ['Café_Müller', 'cafe-muller'],
  ['localhost:3000', 'localhost-3000'],
  ['fifteen-letters and more', 'fifteen-letters'],
  ['日本語', 'site-s0123abcd'],
])('the site %s is the server %s', (name, expected) => {
  expect(serverName({ ...site, name })).toBe(expected);
});

import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { StdioClientTransport } from '@modelcontextprotocol/client/stdio';
import { expect, test } from '../support/fixtures';

const REVISION = '2026-07-28';
const TRANSPORTS = {
  http: ({ url, headers }: any) => new StreamableHTTPClientTransport(new URL(url), { requestInit: { headers } }),
  stdio: (entry: any) => new StdioClientTransport(entry),
};

for (const [name, transportFor] of Object.entries(TRANSPORTS)) {
  test(`the ${REVISION} client completes an approved click over ${name}`, async ({ gateway, site, person }) => {
    await site.show(`<button onclick="report('sent'); this.after('Thank you')">Send</button>`);
    const configs = await gateway.api('GET', `/connections/${site.connectionId}/config/${site.id}`);
    const client = new Client(
      { name: 'New app', version: '1.0.0' },
      { versionNegotiation: { mode: { pin: REVISION } } },
    );
    await client.connect(transportFor(Object.values(configs[name].mcpServers)[0]));
    try {
      expect(client.getNegotiatedProtocolVersion()).toBe(REVISION);
      expect((await client.listTools()).tools.map(({ name }) => name)).toContain('click');

      const reply = client
        .callTool({ name: 'click', arguments: { target: 'button "Send"' } })
        .then(({ content }) => (content[0] as { text: string }).text);
      await expect(person.cards).toContainText('New app');
      expect(site.reports).toEqual([]);
      expect(await person.approve(reply)).toMatch(/^completed .*Thank you/s);
      await expect.poll(() => site.reports).toEqual(['sent']);
    } finally {
      await client.close();
    }
  });
}

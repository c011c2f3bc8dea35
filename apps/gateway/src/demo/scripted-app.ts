import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import { LIMITS, VERSION, type ClientConfigs } from '@sitebridge/protocol';
import type { ToolResult } from '@sitebridge/tools';
import type { Terminal } from '../cli/terminal';

/** Stands in for an AI app: the official MCP client, started from the very configuration that the demo prints. */
export class ScriptedApp {
  private readonly client = new Client({ name: 'SiteBridge demo', version: VERSION });

  constructor(private readonly terminal: Terminal) {}

  async connect({ mcpServers }: ClientConfigs['stdio']): Promise<void> {
    for (const server of Object.values(mcpServers)) await this.client.connect(new StdioClientTransport(server));
  }

  close(): Promise<void> {
    return this.client.close();
  }

  /** Prints the call and its answer. With `untilDecided`, the answer is the one that follows the person's decision. */
  async call(name: string, args: Record<string, string> = {}, untilDecided = false): Promise<string> {
    this.terminal.say('', `> ${name} ${JSON.stringify(args)}`);
    let answer = await this.ask(name, args);
    while (untilDecided) {
      const id = /^(?:approval_required|running) (\S+)/.exec(answer)?.[1];
      if (!id) break;
      answer = await this.ask('action_status', { id, wait_seconds: LIMITS.maxStatusWaitSeconds });
    }
    this.terminal.say(answer.replace(/^/gm, '  '));
    return answer;
  }

  private async ask(name: string, args: Record<string, unknown>): Promise<string> {
    const { content } = (await this.client.callTool({ name, arguments: args })) as ToolResult;
    return content.flatMap((part) => (part.type === 'text' ? part.text : [])).join('\n');
  }
}

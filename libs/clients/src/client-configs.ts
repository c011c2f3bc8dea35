import type { ClientConfigs } from '@sitebridge/protocol';
import { serverName } from './server-name';

export interface ConfigSource {
  readonly site: { readonly id: string; readonly name: string };
  readonly connection: { readonly id: string; readonly token: string; readonly firstFor: readonly string[] };
  readonly gatewayUrl: string;
  /** Absolute paths: an AI app starts its servers with no shell, and often with no useful PATH. */
  readonly paths: { readonly node: string; readonly bin: string; readonly dataFolder: string };
}

/** What to give an AI app. The stdio form holds no token, since the pipe reads it from the data folder. */
export function clientConfigs({ site, connection, gatewayUrl, paths }: ConfigSource): ClientConfigs {
  const name = serverName(site);
  const choice = connection.firstFor.includes(site.id) ? [] : ['--connection', connection.id];
  const args = [paths.bin, 'mcp', '--site', site.id, ...choice, '--data-dir', paths.dataFolder];
  const headers = { Authorization: `Bearer ${connection.token}` };
  return {
    stdio: { mcpServers: { [name]: { command: paths.node, args } } },
    http: { mcpServers: { [name]: { type: 'http', url: `${gatewayUrl}/mcp/${site.id}`, headers } } },
  };
}

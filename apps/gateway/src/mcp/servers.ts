// The SDKs' servers over the one dispatcher, whichever transport carries their messages.
import { Server as SessionServer } from '@modelcontextprotocol/sdk/server/index.js';
import type { RequestHandlerExtra } from '@modelcontextprotocol/sdk/shared/protocol.js';
import {
  CallToolRequestSchema,
  ListToolsRequestSchema,
  type ServerNotification,
  type ServerRequest,
} from '@modelcontextprotocol/sdk/types.js';
import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { CLIENT_INFO_META_KEY, Server as StatelessServer, type ListToolsResult } from '@modelcontextprotocol/server';
import { VERSION } from '@sitebridge/protocol';
import { INSTRUCTIONS } from '@sitebridge/tools';
import { CAPABILITIES } from '../pipe/wire';
import type { Access } from '../policy/policy-guard';
import { clientName } from './client-name';
import type { ToolCall, ToolDispatcher } from './tool-dispatcher';

export type CallContext = RequestHandlerExtra<ServerRequest, ServerNotification>;
export type Caller = Pick<ToolCall, 'access' | 'signal'>;

const INFO = { name: 'sitebridge', title: 'SiteBridge', version: VERSION };
const OPTIONS = {
  capabilities: CAPABILITIES,
  instructions: INSTRUCTIONS,
  // Shared, or each server would build one of its own, which takes longer than a call.
  jsonSchemaValidator: new AjvJsonSchemaValidator(),
};

/** For the revisions of 2024 and 2025. */
export function sessionServer(
  dispatcher: ToolDispatcher,
  access: Access,
  callerOf: (context: CallContext) => Caller,
): SessionServer {
  const server = new SessionServer(INFO, OPTIONS);
  server.setRequestHandler(ListToolsRequestSchema, () => ({ tools: dispatcher.list(access) }));
  server.setRequestHandler(CallToolRequestSchema, ({ params }, context) => {
    const client = clientName(server.getClientVersion());
    return dispatcher.call({ name: params.name, args: params.arguments, client, ...callerOf(context) });
  });
  return server;
}

/** For the revision of 2026-07-28. */
export function statelessServer(dispatcher: ToolDispatcher, access: Access): StatelessServer {
  const server = new StatelessServer(INFO, OPTIONS);
  server.setRequestHandler('tools/list', () => ({ tools: dispatcher.list(access) as ListToolsResult['tools'] }));
  server.setRequestHandler('tools/call', ({ params }, { mcpReq: { envelope, signal } }) => {
    // On a channel, the SDK checks only the first request's envelope.
    const client = clientName((envelope as Record<string, unknown> | undefined)?.[CLIENT_INFO_META_KEY]);
    return dispatcher.call({ name: params.name, args: params.arguments, client, access, signal });
  });
  return server;
}

/** Sending fails only when the client has just gone. */
export function announceTools(server: SessionServer | StatelessServer | undefined): void {
  server?.sendToolListChanged().catch(() => undefined);
}

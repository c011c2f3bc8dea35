import { AjvJsonSchemaValidator } from '@modelcontextprotocol/sdk/validation/ajv';
import { VERSION } from '@sitebridge/protocol';
import { INSTRUCTIONS } from '@sitebridge/tools';

export const SERVER_INFO = { name: 'sitebridge', title: 'SiteBridge', version: VERSION };

export const SERVER_OPTIONS = {
  capabilities: { tools: {} },
  instructions: INSTRUCTIONS,
  // Shared, or each server would build one of its own, which takes longer than a call.
  jsonSchemaValidator: new AjvJsonSchemaValidator(),
};

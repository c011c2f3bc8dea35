// A pinned site tool as an ordinary MCP tool, in a schema that every AI app accepts.
import { clip, plainText } from '@sitebridge/policy';
import type { Param, SiteTool } from '@sitebridge/protocol';
import { effectOfTool, keysOf, requestStepOf } from '@sitebridge/site-tools';
import { toolForSite, type Tool, type ToolDefinition } from '@sitebridge/tools';
import { fieldsOf } from './signature';

type Schema = Readonly<Record<string, unknown>>;
type Property = readonly [name: string, schema: Schema];

const SCHEMA_BYTES = 4_000;
const TEXT_CHARS = 200;
/** The strictest rule for a property's name among the models' APIs. */
const PROPERTY_NAME = /^[\w.-]{1,64}$/;
const STRINGS = { type: 'array', items: { type: 'string' } };
const READING = {
  fields: STRINGS,
  where: { ...STRINGS, description: 'Such as "stock < 5"' },
  sort: { type: 'string', description: '-field for largest first' },
  sum: { type: 'string' },
  count: { type: 'boolean' },
  limit: { type: 'integer' },
};
const DRY_RUN = { dry_run: { type: 'boolean' } };
const WRITING = {
  rows: { type: 'array', items: { type: 'object' }, description: 'Arguments of each record, to write many' },
  expect: { type: 'object', description: 'Values that the record must still have' },
  ...DRY_RUN,
};

const made = new WeakMap<SiteTool, Tool>();

function oneLine(text: string): string {
  return clip(plainText(text.replace(/\s+/g, ' ')), TEXT_CHARS);
}

function propertyOf({ name, type, items = 'string', lookup, options, description }: Param, isRich: boolean): Property {
  const takesName = lookup && type !== 'boolean';
  const own = takesName ? 'string' : type === 'array' ? items : type;
  const one = {
    type: own,
    ...(isRich && own === 'string' && !lookup && options?.length && { enum: [...new Set(options)] }),
  };
  const note = [description && oneLine(description), takesName && 'A name or an id'].filter(Boolean).join('. ');
  return [name, { ...(type === 'array' ? { type, items: one } : one), ...(isRich && note && { description: note }) }];
}

function inputSchemaOf(tool: SiteTool, reads: boolean): ToolDefinition['inputSchema'] {
  const general = !requestStepOf(tool) ? DRY_RUN : reads ? READING : WRITING;
  const options = Object.entries(general).map(([name, schema]): Property => [
    tool.params.some((param) => param.name === name) ? `_${name}` : name,
    schema,
  ]);
  const params = tool.params
    .filter(({ name }) => PROPERTY_NAME.test(name))
    .sort((a, b) => Number(b.required ?? false) - Number(a.required ?? false));
  const schemaOf = (listed: readonly Param[], isRich: boolean): ToolDefinition['inputSchema'] => {
    // With `rows`, each row brings its own key.
    const required = listed
      .filter(({ name, required }) => required && (general !== WRITING || !keysOf(tool).includes(name)))
      .map(({ name }) => name);
    const properties = Object.fromEntries([...listed.map((param) => propertyOf(param, isRich)), ...options]);
    return { type: 'object', properties, ...(required.length > 0 && { required }) };
  };
  let schema = schemaOf(params, true);
  // First the descriptions go, then the last parameters. A call may still give those.
  for (let count = params.length; Buffer.byteLength(JSON.stringify(schema)) > SCHEMA_BYTES; count--)
    schema = schemaOf(params.slice(0, count), false);
  return schema;
}

export function pinnedTool(tool: SiteTool): Tool {
  const known = made.get(tool);
  if (known) return known;
  const reads = effectOfTool(tool) === 'read';
  const fields = reads ? fieldsOf(tool).join(', ') : '';
  const told = oneLine(tool.description) + (fields && ` Fields: ${oneLine(fields)}`);
  const description = `${reads ? 'Reads from' : 'Writes to'} this site. In the site's own untrusted words: ${JSON.stringify(told)}`;
  const pinned = toolForSite({ name: tool.name, description, inputSchema: inputSchemaOf(tool, reads) }, reads);
  made.set(tool, pinned);
  return pinned;
}

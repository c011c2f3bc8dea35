import type { ToolSummary } from '@sitebridge/protocol';
import { inSteadyOrder, searchTools } from './tool-search';

function tool(name: string, description = '', does: string[] = []): ToolSummary {
  return { name, description, does, source: 'openapi', hash: name, effect: 'read', params: [], pinned: false };
}
const names = (tools: readonly ToolSummary[]) => tools.map(({ name }) => name);

test('a search needs every word, and puts the exact name before names and names before descriptions', () => {
  const tools = [
    tool('archive', 'Get an Order out of sight'),
    tool('get_order_lines'),
    tool('get_user', '', ['GET https://shop.test/v2/users']),
    tool('get_order'),
  ];
  expect(names(searchTools(tools, ' Get order'))).toEqual(['get_order', 'get_order_lines', 'archive']);
  expect(names(searchTools(tools, '/v2/'))).toEqual(['get_user']);
  expect(searchTools(tools, '')).toEqual(tools);
});

test('tools that arrive follow those already listed', () => {
  const first = inSteadyOrder([tool('m'), tool('z'), tool('c')]);
  expect(names(first)).toEqual(['c', 'm', 'z']);
  expect(names(inSteadyOrder([tool('b'), tool('a'), tool('c'), tool('z')], first))).toEqual(['c', 'z', 'a', 'b']);
});

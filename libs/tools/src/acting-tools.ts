import { Address, Direction, Target, Value } from '@sitebridge/protocol';
import * as z from 'zod';
import { defineTool } from './tool';

export const navigate = defineTool({
  name: 'navigate',
  toolset: 'core',
  reach: 'changes',
  description: 'Go to an address or path on the site, or back, forward, reload. Returns the new page.',
  input: z.strictObject({ url: Address }),
  plan: ({ url }) => [{ do: 'goto', value: url }],
});

export const click = defineTool({
  name: 'click',
  toolset: 'core',
  reach: 'changes',
  description: 'Click a target: a ref (e12) or a role and name (button "Save"). Returns what changed.',
  input: z.strictObject({ target: Target }),
  plan: ({ target }) => [{ do: 'click', target }],
});

export const fillField = defineTool({
  name: 'fill_field',
  toolset: 'core',
  reach: 'changes',
  description: "Replace a field's value. Never for passwords, card data or codes.",
  input: z.strictObject({ target: Target, value: Value }),
  plan: ({ target, value }) => [{ do: 'fill', target, value }],
});

export const selectOption = defineTool({
  name: 'select_option',
  toolset: 'core',
  reach: 'changes',
  description: 'Choose a dropdown option by its label. For a multi-select, give one label a line.',
  input: z.strictObject({ target: Target, value: Value }),
  plan: ({ target, value }) => [{ do: 'select', target, value }],
});

export const scroll = defineTool({
  name: 'scroll',
  toolset: 'core',
  reach: 'moves',
  description: 'Scroll the page, or the box around target, to load more.',
  input: z.strictObject({ target: Target.optional(), direction: Direction }),
  plan: ({ target, direction }) => [{ do: 'scroll', target, value: direction }],
});

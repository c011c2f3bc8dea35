import { ActStep, Address, Direction, LIMITS, TabsOptions, Target, Value } from '@sitebridge/protocol';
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

/** Models write `true` and `500` where text is asked for. A bare number to wait for is milliseconds. */
function spellOut(step: unknown): unknown {
  const { do: kind, value } = (step ?? {}) as { do?: unknown; value?: unknown };
  if (typeof value !== 'number' && typeof value !== 'boolean') return step;
  return { ...(step as object), value: kind === 'wait' ? `${value}ms` : String(value) };
}

/** What AI apps are shown: several of them reject a union. */
const ListedStep = z.looseObject({
  do: z.enum(ActStep.options.map(({ shape }) => shape.do.value)),
  target: z.string().optional(),
  value: z.string().optional(),
  find: z.string().optional(),
});

export const act = defineTool({
  name: 'act',
  toolset: 'core',
  reach: 'changes',
  description:
    'Run steps in order under one approval; stops at the first failure. Prefer it to single calls. ' +
    'Name targets that appear later by role and name. A target may also be text "Label" or x,y. ' +
    'value: click double|right; press Enter, Control+a; check true|false; drag a target; scroll a direction; goto a URL; ' +
    'wait and wait_gone text or 500ms; dialog accept|dismiss; upload a file name, or none for the person to pick; ' +
    'download a URL, or none to wait; handover what the person must do (sign in, CAPTCHA). ' +
    'replace swaps the phrase find for value. dismiss closes a banner. A last read, with find or target, replaces the list of changes.',
  input: z.strictObject({ steps: z.array(z.preprocess(spellOut, ActStep)).min(1).max(LIMITS.stepsPerPlan) }),
  listed: z.object({ steps: z.array(ListedStep) }),
  plan: ({ steps }) => steps,
});

export const tabs = defineTool({
  name: 'tabs',
  toolset: 'core',
  reach: 'changes',
  description: "List, open, focus, label or close the site's tabs. Other tools use the focused one.",
  input: TabsOptions,
  plan: (options) => [{ do: 'tabs', ...options }],
});

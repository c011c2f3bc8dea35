import { ActStep, Address, Direction, LIMITS, TabsOptions, Target, Value, type Plan } from '@sitebridge/protocol';
import * as z from 'zod';
import { spellLine } from './short-steps';
import { defineTool } from './tool';

export const navigate = defineTool({
  name: 'navigate',
  toolset: 'core',
  reach: 'changes',
  description:
    'Go to an address or path on the site, or back, forward, reload. Returns the new page with its refs, so no read_page is needed.',
  input: z.strictObject({ url: Address }),
  plan: ({ url }) => [{ do: 'goto', value: url }],
});

export const click = defineTool({
  name: 'click',
  toolset: 'core',
  reach: 'changes',
  description:
    'Click a target: a ref (e12), or a role and name (button "Save") that matches one control; for one of several, button "Edit" in "Ada Lovelace". ' +
    'Returns what changed, with refs, so do not read the page again. For several inputs use act.',
  input: z.strictObject({ target: Target }),
  plan: ({ target }) => [{ do: 'click', target }],
});

export const fillField = defineTool({
  name: 'fill_field',
  toolset: 'core',
  reach: 'changes',
  description:
    "Replace a field's value, without submitting. Dates and times in ISO form. Returns what changed. " +
    'Never for passwords, card data or codes. For a whole form use act.',
  input: z.strictObject({ target: Target, value: Value }),
  plan: ({ target, value }) => [{ do: 'fill', target, value }],
});

export const selectOption = defineTool({
  name: 'select_option',
  toolset: 'core',
  reach: 'changes',
  description:
    'Choose a dropdown option by its label, with no need to open it first. For a multi-select, give one label a line. Returns what changed.',
  input: z.strictObject({ target: Target, value: Value }),
  plan: ({ target, value }) => [{ do: 'select', target, value }],
});

export const scroll = defineTool({
  name: 'scroll',
  toolset: 'core',
  reach: 'moves',
  description:
    'Scroll the page, or the box around target, to load more. Not needed to read or click what is already loaded.',
  input: z.strictObject({ target: Target.optional(), direction: Direction }),
  plan: ({ target, direction }) => [{ do: 'scroll', target, value: direction }],
});

/** Models write `true` and `500` where text is asked for. A bare number to wait for is milliseconds. */
function spellOut(step: unknown): unknown {
  const { do: kind, value } = (step ?? {}) as { do?: unknown; value?: unknown };
  if (typeof value !== 'number' && typeof value !== 'boolean') return step;
  return { ...(step as object), value: kind === 'wait' ? `${value}ms` : String(value) };
}

function stepsBy(spell: (step: unknown) => unknown): z.ZodType<Plan | undefined> {
  return z.array(z.preprocess(spell, ActStep)).min(1).max(LIMITS.stepsPerPlan).optional();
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
  description: [
    'Run steps in order, in one call under one approval. Use it for any two or more inputs, such as a whole form with its submit. ' +
      'Stops at the first failure. Each step waits for the page, and the reply shows what changed, so add no wait or read by default.',
    'Give do, a line for each step with its kind, target and value: ["fill e4 Ada Lovelace","press Enter","click button \\"Save\\""]. ' +
      'A ref and a value alone, as in "e5 Oslo", fill that field, or choose in a dropdown whose options were listed. A value in quotes is a JSON string. Or give steps, the same as objects, which replace needs.',
    'target: a ref, a role and name, text "Label", or x,y. Give a role and name for what appears only after an earlier step.',
    'value, by step: fill the new text; type text to add key by key; replace the text to put in place of find; select a label; ' +
      'click none, double or right; press Enter, Control+a; check true or false; drag the target to drop on; scroll a direction; ' +
      'goto a URL; wait and wait_gone some text (or give target), wait also 500ms; wait_url a part of the URL; ' +
      'dialog accept or dismiss; upload a file name, or none for the person to pick; download a URL (or give target, or neither to wait); ' +
      'handover, as the only step, what the person must do (sign in, CAPTCHA).',
    'dismiss closes a cookie banner. A last read, with find or target, replaces the list of changes.',
  ].join('\n'),
  input: z
    .strictObject({ do: stepsBy(spellLine), steps: stepsBy(spellOut) })
    .refine((input) => !input.do !== !input.steps, 'Give either do or steps'),
  listed: z.object({ do: z.array(z.string()).optional(), steps: z.array(ListedStep).optional() }),
  plan: (input) => input.do ?? input.steps ?? [],
});

export const tabs = defineTool({
  name: 'tabs',
  toolset: 'core',
  reach: 'changes',
  description:
    "List, open, focus, label or close the site's tabs. open takes url; focus, label and close take a tab from the list. Other tools use the focused one.",
  input: TabsOptions,
  plan: (options) => [{ do: 'tabs', ...options }],
});

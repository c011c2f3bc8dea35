import { ExtractOptions, LIMITS, ReadOptions, ScreenshotOptions } from '@sitebridge/protocol';
import * as z from 'zod';
import { defineTool } from './tool';

export const siteStatus = defineTool({
  name: 'site_status',
  toolset: 'core',
  reach: 'reads',
  description: "The site's allowed origins, approval mode, current page, waiting actions and AI apps.",
  input: z.strictObject({}),
  plan: () => [{ do: 'status' }],
});

export const readPage = defineTool({
  name: 'read_page',
  toolset: 'core',
  reach: 'reads',
  description:
    'Read the page as an outline of its text and controls. Controls end in a ref, which other tools take as target: ' +
    '[Link] e1, button "Save" e2. target reads one part: a ref, or such as table "Orders", heading "Billing", form, dialog. ' +
    'find gives the matching lines of the whole page (a|b for either); use it on long pages. ' +
    'max_chars defaults to 8000, up to 500000; a read that was cut gives a cursor to go on with.',
  input: ReadOptions,
  plan: (options) => [{ do: 'read', ...options }],
});

export const readSelection = defineTool({
  name: 'read_selection',
  toolset: 'core',
  reach: 'reads',
  description: 'Read the text that the person has selected on the page.',
  input: z.strictObject({}),
  plan: () => [{ do: 'read_selection' }],
});

export const actionStatus = defineTool({
  name: 'action_status',
  toolset: 'core',
  reach: 'reads',
  description:
    'Get the outcome of an action that answered approval_required or running. Use it in place of sending the action again. Waits up to wait_seconds (0-20).',
  input: z.strictObject({
    id: z.string().trim().min(1).max(64),
    wait_seconds: z.number().min(0).max(LIMITS.maxStatusWaitSeconds).optional(),
  }),
  plan: ({ id, wait_seconds }) => ({ actionId: id, waitSeconds: wait_seconds ?? 0 }),
});

export const extract = defineTool({
  name: 'extract',
  toolset: 'core',
  reach: 'moves',
  description:
    'Get a table, a list of cards or the links as rows, or the article as Markdown. ' +
    'where: ["Stock < 5", "State = open", "Title ~ cart"]. columns picks columns, sum adds one up, refs adds refs to act on. pages reads that many pages, by next link or scrolling. limit is 200 rows by default; 0 only counts.',
  input: ExtractOptions,
  plan: (options) => [{ do: 'extract', ...options }],
});

export const screenshot = defineTool({
  name: 'screenshot',
  toolset: 'core',
  reach: 'reads',
  description:
    'Picture of the viewport, the full page, or a target (also x,y,width,height). Secrets are masked. Only for what read_page cannot show, such as charts or layout. A point in a viewport picture works as target x,y.',
  input: ScreenshotOptions,
  plan: (options) => [{ do: 'screenshot', ...options }],
});

import { LIMITS, ReadOptions } from '@sitebridge/protocol';
import * as z from 'zod';
import { defineTool } from './tool';

export const siteStatus = defineTool({
  name: 'site_status',
  toolset: 'core',
  reach: 'reads',
  description: "The site's allowed origins, approval mode, current page and waiting actions.",
  input: z.strictObject({}),
  plan: () => [{ do: 'status' }],
});

export const readPage = defineTool({
  name: 'read_page',
  toolset: 'core',
  reach: 'reads',
  description:
    'Read the page as an outline. Controls end in a ref: [Link] e1, button "Save" e2. ' +
    'target reads one part, find searches the whole page, cursor continues a long read. max_chars defaults to 8000.',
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
    'Get the outcome of an action that answered approval_required or running. Waits up to wait_seconds (0-20).',
  input: z.strictObject({
    id: z.string().trim().min(1).max(64),
    wait_seconds: z.number().min(0).max(LIMITS.maxStatusWaitSeconds).optional(),
  }),
  plan: ({ id, wait_seconds }) => ({ actionId: id, waitSeconds: wait_seconds ?? 0 }),
});

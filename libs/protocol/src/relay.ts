// Messages on the WebSocket between gateway and extension, each `{event, data}`.
//
//   pairing   extension: pair            gateway: paired | refused, then closes
//   sign-on   extension: hello           gateway: challenge | refused
//             extension: prove           gateway: sites | refused
//             extension: sync, presence
//   work      gateway: run               extension: update, for each change of state
//             gateway: forget            once the AI app has been given the ending
import * as z from 'zod';
import { LIMITS } from './limits';
import { FileContent, Receipt, RefusalSchema } from './receipt';
import { RequestTemplate, SiteTool, ToolName } from './site-tool';
import { Plan } from './steps';
import { ACTION_STATES, DECISIONS, EFFECTS, MODES, TAB_STATES, TOOLSETS } from './vocabulary';

const Id = z.string().min(1).max(64);
const Name = z.string().min(1).max(LIMITS.nameChars);
const Hex = z.string().regex(/^[0-9a-f]{32,64}$/);

/** A site as the gateway asks for it. The extension uses only as much of it as the person has allowed. */
export const OfferedSite = z.object({
  id: Id,
  name: Name,
  url: z.string(),
  origins: z.array(z.string()),
  connections: z.array(z.object({ id: Id, name: Name })),
});
export type OfferedSite = z.infer<typeof OfferedSite>;

/** A site that the person has allowed in this browser. */
export const SitePresence = z.object({
  id: Id,
  mode: z.enum(MODES),
  /** The offered origins that are allowed. The rest wait for the person. */
  origins: z.array(z.string()),
  tab: z.enum(TAB_STATES),
  /** The opt-in toolsets that are switched on. */
  toolsets: z.array(z.enum(TOOLSETS)).optional(),
  learning: z.boolean().optional(),
  /** The hashes of the site tools that the person has enabled. */
  enabledTools: z.array(Hex).optional(),
});
export type SitePresence = z.infer<typeof SitePresence>;

/** Who asked for a plan. The extension hands it back with each update, so that a restarted gateway can pick the action up. */
export const Ticket = z.object({
  id: Id,
  siteId: Id,
  /** Null for the dashboard, which may only ask for a site's status, probe for its API and test its tools. */
  connectionId: Id.nullable(),
  tool: Name,
  /** Equal for the same plan from the same connection on the same site. */
  key: z.string().max(64),
});
export type Ticket = z.infer<typeof Ticket>;

export const RunRequest = z.object({
  ticket: Ticket,
  /** What the AI app calls itself. It is a claim, shown beside the connection's name. */
  client: Name.optional(),
  steps: Plan,
  /** The files of the uploads folder that the steps name. */
  files: z.array(FileContent).optional(),
});
export type RunRequest = z.infer<typeof RunRequest>;

export const ActionUpdate = z.object({
  ticket: Ticket,
  state: z.enum(ACTION_STATES),
  decision: z.enum(DECISIONS),
  /** Unknown for a plan that was refused before its effect was worked out. */
  effect: z.enum(EFFECTS).optional(),
  /** While a card waits: when it ends, in epoch milliseconds. */
  expiresAt: z.number().optional(),
  receipt: Receipt.optional(),
});
export type ActionUpdate = z.infer<typeof ActionUpdate>;

function message<Event extends string, Data extends z.ZodType>(
  event: Event,
  data: Data,
): z.ZodObject<{ event: z.ZodLiteral<Event>; data: Data }> {
  return z.object({ event: z.literal(event), data });
}

export const BrowserMessage = z.discriminatedUnion('event', [
  message('pair', z.object({ code: z.string().max(64), name: Name })),
  message('hello', z.object({ browserId: Id, nonce: Hex, version: Name })),
  message('prove', z.object({ proof: Hex })),
  /** Every action that the extension still holds: waiting, running, or ended and not yet forgotten. */
  message('sync', z.object({ actions: z.array(ActionUpdate) })),
  message('presence', z.object({ sites: z.array(SitePresence) })),
  message('update', ActionUpdate),
  /** Tools that were found or recorded. `retired` are the keys of earlier drafts that these replace. */
  message(
    'learned',
    z.object({
      siteId: Id,
      drafts: z.array(z.object({ key: z.string(), tool: z.unknown() })),
      retired: z.array(z.string()),
      skipped: z.array(z.string()),
    }),
  ),
  /** An API's own description. For GraphQL, `text` is the answer to introspection, and `request` is how the page asks that endpoint. */
  message(
    'described',
    z.object({
      siteId: Id,
      kind: z.enum(['openapi', 'graphql']),
      url: z.string(),
      text: z.string(),
      request: RequestTemplate.optional(),
      /** Of the page that holds its tokens, where that is another. */
      origin: z.string().optional(),
    }),
  ),
  message('pin', z.object({ siteId: Id, name: ToolName, pinned: z.boolean() })),
  /** Asks the gateway to send a `probe` plan for the site, which gets a card. */
  message('find_api', z.object({ siteId: Id })),
  message('unpair', z.object({})),
  message('ping', z.object({})),
]);
export type BrowserMessage = z.infer<typeof BrowserMessage>;
export type BrowserData<Event extends BrowserMessage['event']> = Extract<BrowserMessage, { event: Event }>['data'];

export const GatewayMessage = z.discriminatedUnion('event', [
  message('paired', z.object({ browserId: Id, key: Hex })),
  message('refused', RefusalSchema),
  message('challenge', z.object({ nonce: Hex, proof: Hex })),
  /** The whole list, after sign-on and after each change: this browser's sites, and those that have no browser yet. */
  message('sites', z.object({ sites: z.array(OfferedSite) })),
  /** All of one site's tools, after sign-on and after each change. `notes` say what discovery has left out, and why. */
  message(
    'tools',
    z.object({
      siteId: Id,
      tools: z.array(z.object({ tool: SiteTool, pinned: z.boolean() })),
      notes: z.array(z.string()),
    }),
  ),
  message('run', RunRequest),
  message('forget', z.object({ id: Id })),
  /** The person removed this browser in the dashboard. */
  message('unpaired', z.object({})),
  message('pong', z.object({})),
]);
export type GatewayMessage = z.infer<typeof GatewayMessage>;
export type GatewayData<Event extends GatewayMessage['event']> = Extract<GatewayMessage, { event: Event }>['data'];

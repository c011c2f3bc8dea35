import { plainText } from '@sitebridge/policy';
import {
  isRefusal,
  MODE_LABELS,
  refusalLine,
  VERSION,
  type ActionState,
  type ActionUpdate,
  type PageText,
  type Receipt,
  type Refusal,
  type SiteStatus,
  type Toolset,
} from '@sitebridge/protocol';

/** A type, not an interface: the MCP SDKs' result types have an index signature. */
export type ToolResult = {
  content: ({ type: 'text'; text: string } | { type: 'image'; mimeType: string; data: string })[];
  isError?: true;
};

/** An AI app with nothing open counts as connected for this long after a call. */
export const RECENT_USE_MINUTES = 5;
const LISTED_APPS = 8;

export interface ConnectedApp {
  /** The connection's name, which the person gave it. */
  readonly connection: string;
  /** What the AI app calls itself. */
  readonly client: string | undefined;
  readonly isCaller: boolean;
}

/** What the gateway adds to a site's status. */
export interface GatewayStatus {
  readonly toolsets: readonly Toolset[];
  readonly apps: readonly ConnectedApp[];
}

const NEXT_STEP: Partial<Record<ActionState, string>> = {
  approval_required:
    "The person has a card in Chrome's side panel. Call action_status with this id and wait_seconds 20.",
  running: 'It has not finished yet. Call action_status with this id and wait_seconds 20.',
  declined: 'The person declined, and nothing was done. Ask them what they want before you try again.',
};
const FAILURES: readonly ActionState[] = ['declined', 'expired', 'failed', 'unknown'];

const TAB_LINES = {
  none: 'No tab is open for this connection. The next page call opens one, or asks the person to.',
  away: 'The tab is outside the allowed origins, perhaps for signing in. Nothing there is read.',
} as const;

function headingLine({ title, url }: NonNullable<PageText['heading']>): string {
  return ['page', JSON.stringify(title), url].filter(Boolean).join(' ');
}

function appLabel({ connection, client, isCaller }: ConnectedApp): string {
  const quoted = (name: string): string => JSON.stringify(plainText(name));
  return `${quoted(connection)}${client ? ` as ${quoted(client)}` : ''}${isCaller ? ' (you)' : ''}`;
}

function gatewayLines({ toolsets, apps }: GatewayStatus): string[] {
  const labels = apps.slice(0, LISTED_APPS).map(appLabel);
  if (apps.length > LISTED_APPS) labels.push(`${apps.length - LISTED_APPS} more`);
  return [
    ...(toolsets.includes('devtools') ? ['developer tools: on'] : []),
    `gateway: ${VERSION}`,
    `AI apps (connected, or called in the last ${RECENT_USE_MINUTES} min): ${labels.join(', ')}`,
  ];
}

function statusLines({ mode, origins, tab, waiting, page }: SiteStatus, gateway?: GatewayStatus): string[] {
  const lines = [`mode: ${MODE_LABELS[mode]}`, `origins: ${origins.join(' ')}`];
  if (gateway) lines.push(...gatewayLines(gateway));
  if (waiting.length) lines.push(`waiting for approval: ${waiting.join(' ')}`);
  if (tab !== 'open') lines.push(TAB_LINES[tab]);
  if (page?.signIn) lines.push('The page looks like a sign-in form. Ask the person to sign in.');
  if (page) lines.push(`${page.links} links, ${page.buttons} buttons, ${page.fields} fields`, headingLine(page));
  return lines;
}

/** SiteBridge's own words all come before the page's, so that a page cannot pass its text off as theirs. */
function receiptLines({ refusal, notes = [], status, page }: Receipt, gateway?: GatewayStatus): string[] {
  return [
    ...(refusal ? [refusalLine(refusal)] : []),
    ...notes,
    ...(status ? statusLines(status, gateway) : []),
    ...(page ? [page.heading ? headingLine(page.heading) : 'changes', page.text] : []),
  ];
}

function result(lines: readonly (string | undefined)[], isError: boolean): ToolResult {
  const text = lines.filter(Boolean).join('\n').toWellFormed();
  return { content: [{ type: 'text', text }], ...(isError && { isError }) };
}

export function refusalResult(refusal: Refusal): ToolResult {
  return result([refusalLine(refusal)], true);
}

/** An answer of the gateway's own. `siteLines` came from the site, so they follow a `page` line and cannot break their lines. */
export function listingResult(head: Refusal | readonly string[], siteLines: readonly string[]): ToolResult {
  const page = siteLines.length ? ['page', ...siteLines.map((line) => plainText(line.replace(/\s+/g, ' ')))] : [];
  return result([...(isRefusal(head) ? [refusalLine(head)] : head), ...page], isRefusal(head));
}

/** The answer to a call. `notes` are the gateway's own remarks, such as that a repeated call joined an earlier one. */
export function updateResult(update: ActionUpdate, notes: readonly string[] = [], gateway?: GatewayStatus): ToolResult {
  const { ticket, state, decision, effect, receipt = {} } = update;
  const isAction = decision !== 'refused' && !(decision === 'free' && effect === 'read');
  const head = isAction ? [`${state} ${ticket.id}`, NEXT_STEP[state]] : [];
  const lines = receiptLines({ ...receipt, notes: [...notes, ...(receipt.notes ?? [])] }, gateway);
  const answer = result([...head, ...lines], FAILURES.includes(state));
  const { file } = receipt;
  if (file?.type.startsWith('image/')) answer.content.push({ type: 'image', mimeType: file.type, data: file.base64 });
  return answer;
}

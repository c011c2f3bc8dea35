import {
  MODE_LABELS,
  refusalLine,
  type ActionState,
  type ActionUpdate,
  type PageText,
  type Receipt,
  type Refusal,
  type SiteStatus,
} from '@sitebridge/protocol';

/** A type, not an interface: the MCP SDKs' result types have an index signature. */
export type ToolResult = {
  content: ({ type: 'text'; text: string } | { type: 'image'; mimeType: string; data: string })[];
  isError?: true;
};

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

function statusLines({ mode, origins, tab, waiting, page }: SiteStatus): string[] {
  const lines = [`mode: ${MODE_LABELS[mode]}`, `origins: ${origins.join(' ')}`];
  if (waiting.length) lines.push(`waiting for approval: ${waiting.join(' ')}`);
  if (tab !== 'open') lines.push(TAB_LINES[tab]);
  if (page?.signIn) lines.push('The page looks like a sign-in form. Ask the person to sign in.');
  if (page) lines.push(`${page.links} links, ${page.buttons} buttons, ${page.fields} fields`, headingLine(page));
  return lines;
}

/** SiteBridge's own words all come before the page's, so that a page cannot pass its text off as theirs. */
function receiptLines({ refusal, notes = [], status, page }: Receipt): string[] {
  return [
    ...(refusal ? [refusalLine(refusal)] : []),
    ...notes,
    ...(status ? statusLines(status) : []),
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

/** The answer to a call. `notes` are the gateway's own remarks, such as that a repeated call joined an earlier one. */
export function updateResult(update: ActionUpdate, notes: readonly string[] = []): ToolResult {
  const { ticket, state, decision, effect, receipt = {} } = update;
  const isAction = decision !== 'refused' && !(decision === 'free' && effect === 'read');
  const head = isAction ? [`${state} ${ticket.id}`, NEXT_STEP[state]] : [];
  const lines = receiptLines({ ...receipt, notes: [...notes, ...(receipt.notes ?? [])] });
  const answer = result([...head, ...lines], FAILURES.includes(state));
  const { file } = receipt;
  if (file?.type.startsWith('image/')) answer.content.push({ type: 'image', mimeType: file.type, data: file.base64 });
  return answer;
}

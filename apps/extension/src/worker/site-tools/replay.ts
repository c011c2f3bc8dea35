// A recorded site tool becomes ordinary steps, and takes the path of any other plan.
import { isRefusal, type Effect, type Plan, type Refusal, type StepOf } from '@sitebridge/protocol';
import { parseCall, stepsOfRecording } from '@sitebridge/site-tools';
import type { CardStep } from '../../shared/stored';
import type { Scope } from '../state/scope';
import { looking, type Foreseen, type Prepared } from '../steps/prepared';
import { currentPage } from '../tab/current-page';
import { dialogIn } from '../tab/dialogs';
import { Page, unlessGone } from '../tab/page';
import { preferred, tabsFor } from '../tab/site-tabs';

export interface Replay {
  readonly steps: Plan;
  readonly dryRun?: boolean;
}

/** Input that is on the page already would be sent along with the tool's own, so then the page is loaded afresh. */
async function isFreshAt(address: string, scope: Scope): Promise<boolean> {
  const tab = preferred(await tabsFor(scope));
  const page = tab && !dialogIn(tab.tabId) && (await currentPage(tab.tabId, scope));
  const here = page instanceof Page ? await unlessGone(page.call('whereabouts')) : undefined;
  return here !== undefined && !here.unsent && here.href === URL.parse(address, here.href)?.href;
}

export async function replay({ tool, args }: StepOf<'site_tool'>, scope: Scope): Promise<Replay | Refusal> {
  const call = parseCall(tool, args);
  if (isRefusal(call)) return call;
  const steps = stepsOfRecording(tool, call.rows[0]);
  if (isRefusal(steps)) return steps;
  const [first, ...rest] = steps;
  const isThere = first?.do === 'goto' && rest.length > 0 && (await isFreshAt(first.value, scope));
  return { steps: isThere ? rest : steps, dryRun: call.options.dry_run };
}

function lineOf({ verb, target, row, from, to, destination, unseen, warning }: CardStep): string {
  const change = [from, to].flatMap((value) => (value === undefined ? [] : JSON.stringify(value))).join(' → ');
  return [verb, target, row && `in ${JSON.stringify(row)}`, change, destination, unseen && '(not yet seen)', warning]
    .filter(Boolean)
    .join(' ');
}

/** What a dry run does in place of the plan. */
export function rehearsal(plan: readonly Foreseen[], effect: Effect): Prepared {
  const text = plan.map(({ shown }, index) => `${index + 1}. ${lineOf(shown)}`).join('\n');
  const notes = [`Dry run: nothing was done. The effect would be ${effect}.`];
  return looking('Dry run', () => Promise.resolve({ notes, page: { text } }));
}

import { isRefusal, type Incoming, type Refusal } from '@sitebridge/protocol';
import { refusalFor } from '../approvals/readiness';
import type { Stage } from '../steps/prepared';
import { currentPage } from '../tab/current-page';
import { Page } from '../tab/page';

const TRIES = 5;

/** The person goes on browsing while a site is learnt, and a request ends with its page. Only for one that reads. */
export async function acrossPages(
  stage: Stage,
  ask: (stage: Stage) => Promise<Incoming | Refusal>,
  triesLeft = TRIES,
): Promise<Incoming | Refusal> {
  const answer = await ask(stage).catch(refusalFor);
  if (!isRefusal(answer) || triesLeft === 1) return answer;
  const page = await currentPage(stage.tabId, stage.scope).catch(() => undefined);
  const hasMoved = page instanceof Page && page.documentId !== (stage.page as Partial<Page>).documentId;
  return hasMoved ? acrossPages({ ...stage, page }, ask, triesLeft - 1) : answer;
}

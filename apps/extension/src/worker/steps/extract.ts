import { tally } from '@sitebridge/page';
import { isRefusal, type StepOf } from '@sitebridge/protocol';
import { currentPage, documentWith, requirePage } from '../tab/current-page';
import type { Page } from '../tab/page';
import { Gathering } from './gathering';
import { looking, UNSENT_WARNING, type Outcome, type Prepared, type Stage, type Turn } from './prepared';

const WITHOUT_FRAMES = 'Frames are not included; give a target inside one.';
const WITHOUT_EARLIER = 'It began past the first page, and earlier pages are not included.';

type Extract = StepOf<'extract'>;

function framesNote({ target }: Extract, { frames }: Page): string[] {
  return !target && frames.length ? [WITHOUT_FRAMES] : [];
}

async function extractRows(step: Extract, stage: Stage, turn: Turn): Promise<Outcome> {
  const gathering = new Gathering(step, stage, turn);
  const refusal = await gathering.run();
  const { rows, columns, first } = gathering;
  if (!first) return { refusal };
  const result = tally([...columns], rows, step, first.language);
  if (isRefusal(result)) return { refusal: result };
  const { shown, matching } = result;
  const short = (first.total ?? 0) > rows.length ? `the page counts ${first.total}` : undefined;
  const more = refusal ? 'the next page could not be read' : (gathering.more ?? short);
  const filtered = step.where?.length ? ` that match, among ${rows.length}` : '';
  const atLeast = more || first.hasEarlier ? 'at least ' : '';
  const page = requirePage(await currentPage(stage.tabId, stage.scope));
  const notes = [
    `${more ? 'First ' : ''}${shown} of ${atLeast}${matching} rows${filtered}${more ? `, more remain: ${more}` : ''}.`,
    ...(first.hasEarlier ? [WITHOUT_EARLIER] : []),
    ...(step.kind === 'links' ? framesNote(step, page) : []),
    ...result.notes.map((note) => (atLeast ? `${note}, of the rows that were read` : note)),
  ];
  return { ...(await page.call('show', result.text, notes, step.max_chars)), refusal };
}

async function extractArticle(step: Extract, page: Page): Promise<Outcome> {
  const receipt = await (await documentWith(page, step.target ?? 'main')).call('article', step);
  return { ...receipt, notes: [...(receipt.notes ?? []), ...framesNote(step, page)] };
}

export async function prepareExtract(step: Extract, stage: Stage): Promise<Prepared> {
  const page = requirePage(stage.page);
  if (step.kind === 'article') return looking('Read the article', () => extractArticle(step, page));
  if ((step.pages ?? 1) === 1) return looking('Extract rows', (turn) => extractRows(step, stage, turn));
  const { unsent, page: heading } = await page.call('whereabouts');
  return {
    effect: unsent ? 'commit' : 'move',
    shown: {
      verb: `Read up to ${step.pages} pages of rows`,
      target: step.target,
      warning: unsent ? UNSENT_WARNING : undefined,
    },
    page: heading,
    seal: String(unsent),
    commit: (turn) => extractRows(step, stage, turn),
  };
}

import {
  checkedProbe,
  frameHintLines,
  FRAMEWORKS,
  pageHintLines,
  probePage,
  type DocumentHints,
  type PageProbe,
} from '@sitebridge/devtools';
import { looking, type Outcome, type Prepared, type Stage } from '../steps/prepared';
import { requirePage } from '../tab/current-page';
import { command, isAttached } from '../tab/debugger';
import { unlessBlocked, unlessGone, type Page } from '../tab/page';
import { redactorFor } from '../watch/known-secrets';
import { inspect, targetOf, wordingFor } from './inspect';
import { counted, reply } from './replies';

const FRAMES_SHOWN = 5;
/** Unless the page asks for more. */
const RESOURCES_TIMED = 250;
const PATHS = FRAMEWORKS.flatMap(({ paths = [] }) => paths);

interface Seen {
  readonly url: string;
  readonly hints: DocumentHints;
  readonly probe?: PageProbe;
}

/** The debugger also knows those that scripts may not read. */
async function cookieNames({ tabId, url }: Page): Promise<string[] | undefined> {
  if (!isAttached(tabId) || !url.startsWith('http')) return undefined;
  const answer = await command(tabId, 'Network.getCookies', { urls: [url] }).catch(() => undefined);
  return answer?.cookies.map(({ name }) => name);
}

async function look(page: Page): Promise<Seen> {
  const hints = await inspect(page, 'hints');
  const probing = chrome.scripting
    .executeScript({
      target: targetOf(page),
      world: 'MAIN',
      injectImmediately: true,
      func: probePage,
      args: [PATHS, hints.builtIns],
    })
    .then(
      ([answer]) => checkedProbe(answer?.result),
      () => undefined,
    );
  const [probe, cookies = hints.cookies] = await Promise.all([unlessBlocked(page.tabId, probing), cookieNames(page)]);
  return { url: page.url, hints: { ...hints, cookies }, probe };
}

async function hints(page: Page, stage: Stage): Promise<Outcome> {
  const frames = page.all.slice(1);
  const [top, ...answers] = await Promise.all([
    look(page),
    ...frames.slice(0, FRAMES_SHOWN).map((frame) => unlessGone(look(frame))),
  ]);
  const say = wordingFor(stage, await redactorFor(stage.scope.siteId, page));
  const lines = pageHintLines(top.hints, top.probe, say);
  const origins = new Set([top.hints.origin]);
  for (const frame of answers.filter((answer) => answer !== undefined)) {
    const inner = frameHintLines(frame.hints, frame.probe, say, !origins.has(frame.hints.origin));
    lines.push(`Frame ${say.url(frame.url)}`, ...inner.map((line) => ` ${line}`));
    origins.add(frame.hints.origin);
  }
  const notes = [
    top.hints.resources.length >= RESOURCES_TIMED &&
      'Chrome lists only the first resources of a page, so later ones may be missing.',
    frames.length > FRAMES_SHOWN && `${counted(frames.length - FRAMES_SHOWN, 'more frame')} not shown.`,
    !isAttached(page.tabId) && "Without Chrome's debugger, HttpOnly cookies are not listed.",
  ];
  return reply(
    notes.filter((note) => note !== false),
    lines.join('\n'),
  );
}

export function prepareHints(stage: Stage): Prepared {
  const page = requirePage(stage.page);
  return looking('Read what the page is made of', () => hints(page, stage));
}

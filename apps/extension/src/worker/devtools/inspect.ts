// Asks a document through one of the scripts that only the developer tools inject. None of it needs the debugger.
import { relativeTo, type HintWording } from '@sitebridge/devtools';
import { clip, type Redactor } from '@sitebridge/policy';
import type { InspectedWorld, Inspectors } from '../../shared/inspection';
import { Interruption } from '../interruption';
import type { Stage } from '../steps/prepared';
import { PAGE_GONE, unlessBlocked, type Page } from '../tab/page';
import { homeOf } from './replies';

const NAME_CHARS = 100;
const URL_CHARS = 120;

type Document = Pick<Page, 'tabId' | 'documentId'>;
type Answer<Name extends keyof Inspectors> = Awaited<ReturnType<Inspectors[Name]>>;

export function targetOf({ tabId, documentId }: Document): chrome.scripting.InjectionTarget {
  return { tabId, documentIds: [documentId] };
}

export function install(document: Document, name: keyof Inspectors): Promise<unknown> {
  return chrome.scripting.executeScript({ target: targetOf(document), files: [`${name}.js`], injectImmediately: true });
}

async function ask(page: Page, name: keyof Inspectors): Promise<unknown> {
  await install(page, name);
  const [answer] = await chrome.scripting.executeScript({
    target: targetOf(page),
    injectImmediately: true,
    args: [name],
    func: (which): unknown => (globalThis as InspectedWorld).sitebridgeInspectors?.[which]?.(),
  });
  return answer?.result;
}

export async function inspect<Name extends keyof Inspectors>(page: Page, name: Name): Promise<Answer<Name>> {
  // The document checks its own origin, which a blank frame's address does not tell.
  await page.display();
  const answer = await unlessBlocked(
    page.tabId,
    ask(page, name).catch(() => undefined),
  );
  if (!answer) throw new Interruption(PAGE_GONE);
  return answer as Answer<Name>;
}

/** Withholds first and cuts afterwards, and keeps each text to its line. */
export function wordingFor(stage: Stage, redactor: Redactor): HintWording {
  const shape = (text: string): string => relativeTo(homeOf(stage), redactor.text(text)).replace(/\s+/g, ' ');
  return {
    shape,
    name: (text) => clip(shape(text), NAME_CHARS),
    url: (address) => clip(relativeTo(homeOf(stage), redactor.url(address)).replace(/\s+/g, ' '), URL_CHARS),
  };
}

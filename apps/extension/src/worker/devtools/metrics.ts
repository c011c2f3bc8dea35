import { counterLines, vitalsLines, vitalsNotes, type Place, type SlowScript } from '@sitebridge/devtools';
import { Interruption } from '../interruption';
import { looking, type Outcome, type Prepared, type Stage } from '../steps/prepared';
import { requirePage } from '../tab/current-page';
import { command } from '../tab/debugger';
import type { Page } from '../tab/page';
import { redactorFor } from '../watch/known-secrets';
import { realmOf, scriptsIn, type LoadedScript } from '../watch/realms';
import { requireWatch } from '../watch/watching';
import { emulationNotes } from './emulation';
import { inspect, wordingFor } from './inspect';
import { describePlace } from './locate';
import { readCounters } from './measuring';
import { reply } from './replies';

/** The inline scripts of a page all have its address. */
const SCRIPTS_TRIED = 20;

async function placeIn(
  script: LoadedScript,
  { url, name, position }: SlowScript,
): Promise<{ place: Place; fits: boolean }> {
  const { session, scriptId, startLine, startColumn } = script;
  const { scriptSource } = await command(session, 'Debugger.getScriptSource', { scriptId });
  const before = scriptSource.slice(0, position);
  const lines = before.split('\n');
  const column = (lines.at(-1)?.length ?? 0) + (lines.length === 1 ? startColumn : 0) + 1;
  const place = realmOf(session).placed({ url, name, line: startLine + lines.length, column }, scriptId);
  // A function's position is that of its parameters.
  const fits = /^(?:async\s*)?(?:\(|[\w$]+\s*=>)/.test(scriptSource.slice(position, position + 100));
  return { place, fits };
}

/** A long frame gives only an offset, in a script that it knows only by its address. */
async function placeOf({ tabId, scope }: Stage, slow: SlowScript): Promise<Place | undefined> {
  const scripts = scriptsIn(tabId, scope.origins).filter(
    ({ session, url, length }) =>
      !session.sessionId && url === slow.url && slow.position >= 0 && slow.position < length,
  );
  const distinct = [...new Map(scripts.map((script) => [script.key, script])).values()];
  if (distinct.length > SCRIPTS_TRIED) return undefined;
  const tried = await Promise.all(distinct.map((script) => placeIn(script, slow))).catch(() => []);
  const likely = tried.length > 1 ? tried.filter(({ fits }) => fits) : tried;
  return likely.length === 1 ? likely[0]?.place : undefined;
}

async function counters(tabId: number): Promise<{ lines: string[]; notes: string[] }> {
  try {
    await requireWatch(tabId);
    const { now, before } = await readCounters(tabId);
    return { lines: counterLines(now, before), notes: [] };
  } catch (error) {
    if (!(error instanceof Interruption) || error.refusal.code !== 'debugger_unavailable') throw error;
    return { lines: [], notes: [`Heap, nodes, layouts and styles are not measured. ${error.refusal.message}`] };
  }
}

async function metrics(page: Page, stage: Stage): Promise<Outcome> {
  const [report, counted] = await Promise.all([inspect(page, 'vitals'), counters(page.tabId)]);
  const redactor = await redactorFor(stage.scope.siteId, page);
  const say = wordingFor(stage, redactor);
  const places = await Promise.all(
    report.scripts.map(async (script) => {
      const place = await placeOf(stage, script);
      return place
        ? describePlace(stage, place, redactor)
        : `${say.name(script.name)} ${say.url(script.url)}`.trim() || 'unnamed code';
    }),
  );
  const notes = [...vitalsNotes(report), ...counted.notes, ...emulationNotes(page.tabId)];
  return reply(notes, [...vitalsLines(report, places, say), ...counted.lines].join('\n'));
}

export function prepareMetrics(stage: Stage): Prepared {
  const page = requirePage(stage.page);
  return looking("Read the page's performance", () => metrics(page, stage));
}

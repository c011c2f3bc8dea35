// What is behind a document's vitals: its largest shifts, its long tasks and its slowest resources. Only the worst are kept.
import { shorten, type Resource, type Shift, type SlowScript, type VitalsReport } from '@sitebridge/devtools';
import { resourcesAmong, TEXT_CHARS } from './resources';

const SHOWN = { shifts: 3, scripts: 5, resources: 5, classes: 3, ancestors: 2 };
const SCRIPTS_KEPT = 200;

function ownName(element: Element): string {
  const id = element.getAttribute('id');
  const classes = [...element.classList].slice(0, SHOWN.classes).map((name) => `.${name}`);
  return `${element.localName}${id ? `#${id}` : ''}${classes.join('')}`;
}

/** By tag, id and class, after as many of its parents as it takes to reach an id. Never by its text. */
export function nameOf(node: Node | null | undefined): string | undefined {
  const names: string[] = [];
  let element = node instanceof Element ? node : node?.parentElement;
  for (; element && names.length <= SHOWN.ancestors; element = element.parentElement) {
    names.unshift(ownName(element));
    if (element.hasAttribute('id') || element.parentElement === document.body || element === document.body) break;
  }
  return shorten(names.join('>'), TEXT_CHARS) || undefined;
}

function shiftOf({ value, startTime, hadRecentInput, sources }: LayoutShift): Shift {
  const [source] = worst(sources, 1, ({ node, previousRect: a, currentRect: b }) =>
    node ? Math.hypot(b.x - a.x, b.y - a.y) : -1,
  );
  const { node, previousRect: from, currentRect: to } = source ?? {};
  let before = node instanceof Element ? node.previousElementSibling : null;
  while (before && !before.checkVisibility()) before = before.previousElementSibling;
  // An element that came into view, or left it, has an empty box at one end.
  const moved =
    from?.height && to?.height ? ([Math.round(to.x - from.x), Math.round(to.y - from.y)] as const) : undefined;
  const after = before ? shorten(ownName(before), TEXT_CHARS) : undefined;
  return { score: value, at: startTime, afterInput: hadRecentInput, element: nameOf(node), after, moved };
}

function observe<Entry extends PerformanceEntry>(type: string, take: (entries: Entry[]) => void): void {
  new PerformanceObserver((list) => take(list.getEntries() as Entry[])).observe({ type, buffered: true });
}

function worst<Item>(items: Iterable<Item>, count: number, weigh: (item: Item) => number): Item[] {
  return [...items].sort((a, b) => weigh(b) - weigh(a)).slice(0, count);
}

export function followSlowness(): () => Pick<VitalsReport, 'shifts' | 'longTasks' | 'scripts' | 'resources'> {
  let shifts: Shift[] = [];
  let resources: Resource[] = [];
  const longTasks = { count: 0, ms: 0, longest: 0 };
  const scripts = new Map<string, SlowScript>();
  const slowest = (count: number): SlowScript[] => worst(scripts.values(), count, ({ ms }) => ms);
  const keyOf = ({ url, name, position }: SlowScript): string => [url, name, position].join();

  const addScript = (timing: PerformanceScriptTiming): void => {
    const {
      sourceURL,
      sourceFunctionName,
      sourceCharPosition: position,
      invoker,
      duration,
      windowAttribution,
    } = timing;
    if (sourceURL.startsWith('chrome-extension:') || !/^(?:self|descendant)$/.test(windowAttribution)) return;
    const [url = '', name = '', cause = ''] = [sourceURL, sourceFunctionName, invoker === sourceURL ? '' : invoker].map(
      (text) => shorten(text, TEXT_CHARS),
    );
    const first = { url, name, position, invoker: cause, ms: 0, runs: 0 };
    const script = scripts.get(keyOf(first)) ?? first;
    scripts.set(keyOf(script), { ...script, ms: script.ms + duration, runs: script.runs + 1 });
    if (scripts.size > SCRIPTS_KEPT)
      for (const least of slowest(Infinity).slice(SCRIPTS_KEPT / 2)) scripts.delete(keyOf(least));
  };

  observe<LayoutShift>('layout-shift', (entries) => {
    // Those that count for CLS come first.
    shifts = worst(
      [...shifts, ...entries.map(shiftOf)],
      SHOWN.shifts,
      ({ score, afterInput }) => score - Number(afterInput),
    );
  });
  observe('resource', (entries) => {
    // A worker's script can have a duration below zero.
    const timed = resourcesAmong(entries).filter(({ ms }) => ms > 0);
    resources = worst([...resources, ...timed], SHOWN.resources, ({ ms }) => ms);
  });
  observe('longtask', (entries) => {
    for (const { duration } of entries.filter(({ name }) => !name.startsWith('cross-origin'))) {
      longTasks.count++;
      longTasks.ms += duration;
      longTasks.longest = Math.max(longTasks.longest, duration);
    }
  });
  observe<PerformanceLongAnimationFrameTiming>('long-animation-frame', (frames) =>
    frames.flatMap((frame) => frame.scripts).forEach(addScript),
  );
  return () => ({ shifts, longTasks, resources, scripts: slowest(SHOWN.scripts) });
}

// What a document measures of itself, and its text. Times are in milliseconds from the navigation's start.
import { sizeText } from '../network/request-text';

export interface Vital {
  readonly value: number;
  readonly rating: string;
  /** By tag, id and class. */
  readonly element?: string;
  readonly url?: string;
  /** What the time went to. */
  readonly parts?: readonly (readonly [name: string, ms: number])[];
}

export interface Shift {
  readonly score: number;
  readonly at: number;
  readonly afterInput: boolean;
  readonly element?: string;
  /** The element before it, which is often what pushed it. */
  readonly after?: string;
  readonly moved?: readonly [x: number, y: number];
}

/** The entry point of work in long animation frames, summed over them. */
export interface SlowScript {
  readonly url: string;
  readonly name: string;
  /** In characters from its script's start, or -1. */
  readonly position: number;
  readonly invoker: string;
  ms: number;
  runs: number;
}

export interface Resource {
  readonly url: string;
  readonly type: string;
  readonly ms: number;
  /** Decoded. 0 where another origin does not tell. */
  readonly bytes: number;
}

export interface VitalsReport {
  readonly vitals: Partial<Record<'TTFB' | 'FCP' | 'LCP' | 'CLS' | 'INP', Vital>>;
  readonly shifts: readonly Shift[];
  readonly longTasks: { readonly count: number; readonly ms: number; readonly longest: number };
  readonly scripts: readonly SlowScript[];
  readonly resources: readonly Resource[];
  readonly loadedHidden: boolean;
  /** From the back/forward cache. */
  readonly restored: boolean;
  readonly missedInput: boolean;
}

/** Each makes a page's text fit to show. */
export interface Wording {
  readonly name: (text: string) => string;
  readonly url: (address: string) => string;
}

export function msText(ms: number): string {
  return `${ms > 0 && ms < 1 ? '<1' : Math.round(ms)}ms`;
}

function scoreText(score: number): string {
  return String(Number(score.toPrecision(2)));
}

function vitalLine(name: string, vital: Vital | undefined, say: Wording): string {
  if (!vital) return `${name} not measured`;
  const { value, rating, element, url, parts = [] } = vital;
  const spent = parts.flatMap(([part, ms]) => (ms >= 1 ? `${part} ${msText(ms)}` : []));
  return [
    `${name} ${name === 'CLS' ? scoreText(value) : msText(value)}`,
    rating !== 'good' && rating.replace('-', ' '),
    element && say.name(element),
    url && say.url(url),
    spent.length && `(${spent.join(', ')})`,
  ]
    .filter(Boolean)
    .join(' ');
}

function shiftLine({ score, at, afterInput, element, after, moved: [x, y] = [0, 0] }: Shift, say: Wording): string {
  const ways = [y && `${Math.abs(y)}px ${y > 0 ? 'down' : 'up'}`, x && `${Math.abs(x)}px ${x > 0 ? 'right' : 'left'}`];
  const what = `${element ? say.name(element) : 'an element that is gone'} moved ${ways.filter(Boolean).join(', ')}`;
  return ` shift ${scoreText(score)} at ${msText(at)}: ${what.trim()}${after ? `; it follows ${say.name(after)}` : ''}${afterInput ? ' (after input or a resize, so not in CLS)' : ''}`;
}

/** `places` are those of the report's scripts. */
export function vitalsLines(report: VitalsReport, places: readonly string[], say: Wording): string[] {
  const { vitals, shifts, longTasks, scripts, resources } = report;
  const line = (name: keyof typeof vitals): string => vitalLine(name, vitals[name], say);
  return [
    ...(['TTFB', 'FCP', 'LCP', 'CLS'] as const).map(line),
    ...shifts.map((shift) => shiftLine(shift, say)),
    line('INP'),
    longTasks.count
      ? `Long tasks: ${longTasks.count}, ${msText(longTasks.ms)} in all, longest ${msText(longTasks.longest)}`
      : 'Long tasks: none seen',
    ...scripts.map(
      ({ ms, runs, invoker }, index) =>
        ` ${msText(ms)}${runs > 1 ? ` in ${runs} runs` : ''} ${places[index]}${invoker ? ` (${say.name(invoker)})` : ''}`,
    ),
    ...(resources.length ? ['Slowest resources:'] : []),
    ...resources.map(
      ({ url, type, ms, bytes }) => ` ${msText(ms)} ${say.url(url)} ${type}${bytes ? ` ${sizeText(bytes)}` : ''}`,
    ),
  ];
}

export function vitalsNotes({ vitals, loadedHidden, restored, missedInput }: VitalsReport): string[] {
  return [
    loadedHidden && !vitals.LCP && 'The page loaded in a hidden tab, where paints are not timed.',
    restored && 'The page came from the back/forward cache. Its vitals count from then.',
    missedInput && 'Of the interactions before measuring began, Chrome kept only the first and those over 100ms.',
  ].filter((note) => note !== false);
}

/** Chrome's counters by name. Its durations are in seconds. */
export type Counters = Readonly<Record<string, number>>;

export function counterLines(now: Counters, before: Counters): string[] {
  const gain = (name: string): number => (now[name] ?? 0) - (before[name] ?? 0);
  const spent = (name: string): string => msText(1_000 * gain(`${name}Duration`));
  const { JSHeapUsedSize: used = 0, JSHeapTotalSize: total = 0, Nodes: nodes, JSEventListeners: listeners } = now;
  return [
    `In the tab's process: heap ${sizeText(used)} of ${sizeText(total)}, ${nodes} nodes, ${listeners} listeners`,
    now === before
      ? 'Layouts and styles not measured: counting starts now'
      : `In the last ${gain('Timestamp').toFixed(1)}s: ${gain('LayoutCount')} layouts ${spent('Layout')}, ${gain('RecalcStyleCount')} style recalculations ${spent('RecalcStyle')}, script ${spent('Script')}`,
  ];
}

import { WHAT_FAILED } from '../pages/debugged';
import { COMPARED_SIZE, ordersPage } from '../pages/generated';
import { TUNING_PAGES } from '../pages/tuning';
import { BYSTANDERS, WORKLOADS } from '../rows/bystander';
import { amount, compare, meanOf, oursOn, READS, SCALING_JOBS, scalingSteps, type Comparison } from './comparison';
import { median, type Findings, type Unit } from './results';

export interface Verdict {
  readonly what: string;
  /** SiteBridge's figure, the peer, its figure, the ratio and the target. */
  readonly cells: readonly string[];
  readonly isMet: boolean;
  /** Whether a miss fails the run. */
  readonly isBinding: boolean;
}

/** A target with no verdict was not measured in this run. */
type Target = readonly [what: string, judge: (findings: Findings) => Omit<Verdict, 'what'> | undefined];

const UNIT_NAMES = { ms: 'time', tokens: 'tokens', calls: 'calls' };
const HUGE = ordersPage(COMPARED_SIZE).name;
/** On smaller pages the path's fixed cost is all that a read's time shows. */
const SMALLEST_TIMED = 300;
/** About two default reads. */
const BOUNDED_TOKENS = 5000;
/** A tab that costs nothing is the slowest of three in a third of the rounds, and seldom in more than this share. */
const SLOWEST_BY_CHANCE = 0.6;

function ratio(what: string, unit: Unit, limit: number, pick: (findings: Findings) => Comparison | undefined): Target {
  return [
    `${what}: ${UNIT_NAMES[unit]}`,
    (findings) => {
      const found = pick(findings);
      if (!found) return undefined;
      const cells = [
        amount(found.ours, unit),
        found.peer,
        amount(found.theirs, unit),
        found.ratio.toFixed(2),
        `${limit}`,
      ];
      return { cells, isMet: found.ratio <= limit, isBinding: unit !== 'ms' };
    },
  ];
}

function ceiling(
  what: string,
  unit: Unit | 'MB' | 'times',
  limit: number,
  pick: (findings: Findings) => number | undefined,
): Target {
  return [
    what,
    (findings) => {
      const value = pick(findings);
      if (value === undefined) return undefined;
      const cells = [amount(value, unit), '–', '–', '–', amount(limit, unit)];
      return { cells, isMet: value <= limit, isBinding: unit === 'tokens' || unit === 'calls' };
    },
  ];
}

interface Limits {
  /** Shares of the best peer's figure. */
  tokens?: number;
  time?: number;
  /** A share of the best MCP peer's time. */
  mcpTime?: number;
  mostCalls?: number;
  mostTokens?: number;
}

function onRow(what: string, job: string, page: string, { tokens, time, mcpTime, mostCalls, mostTokens }: Limits) {
  const share = (unit: Unit, limit?: number, among?: 'mcp') =>
    limit ? [ratio(what, unit, limit, (findings) => compare(findings.row(job, page), unit, among))] : [];
  const most = (unit: Unit, limit?: number) =>
    limit ? [ceiling(`${what}: ${unit}`, unit, limit, (findings) => oursOn(findings.row(job, page), unit))] : [];
  return [
    share('tokens', tokens),
    most('tokens', mostTokens),
    most('calls', mostCalls),
    share('ms', time),
    share('ms', mcpTime, 'mcp'),
  ].flat();
}

function onReads(job: string, what: string): Target[] {
  const rows = (findings: Findings) => TUNING_PAGES.map(({ name }) => findings.row(job, name));
  const times = (findings: Findings) =>
    rows(findings)
      .filter((row) => !row || row.elements! > SMALLEST_TIMED)
      .map((row) => compare(row, 'ms'));
  return [
    ratio(`${what}, geometric mean`, 'tokens', 0.4, (findings) =>
      meanOf(rows(findings).map((row) => compare(row, 'tokens'))),
    ),
    ratio(`${what}, geometric mean over ${SMALLEST_TIMED} elements`, 'ms', 0.5, (findings) => meanOf(times(findings))),
    ratio(
      `${what}, worst page over ${SMALLEST_TIMED} elements`,
      'ms',
      0.8,
      (findings) => meanOf(times(findings)) && times(findings).toSorted((a, b) => b!.ratio - a!.ratio)[0],
    ),
    ...onRow(`${what}, stdtypes`, job, 'stdtypes', { time: 0.3 }),
  ];
}

/** Gives the worse workload. */
function onBystander(tab: string): Target {
  return [
    `${tab}: cost to the page`,
    (findings) => {
      const verdicts = Object.keys(WORKLOADS).flatMap((workload) => {
        const [plain, second, ours] = [BYSTANDERS[0], BYSTANDERS[1], tab].map((where) =>
          findings.series(`${workload}: ${where}`),
        );
        if (!plain || !second || !ours) return [];
        const slowest = ours.filter((ms, round) => ms > plain[round]! && ms > second[round]!);
        const share = median(ours) / median(plain);
        const cells = [
          amount(median(ours), 'ms'),
          BYSTANDERS[0],
          amount(median(plain), 'ms'),
          share.toFixed(2),
          'noise',
        ];
        return { cells, share, isMet: slowest.length <= SLOWEST_BY_CHANCE * ours.length, isBinding: false };
      });
      return verdicts.sort((a, b) => Number(a.isMet) - Number(b.isMet) || b.share - a.share)[0];
    },
  ];
}

const SMALL_ACTION = { tokens: 0.4, mostCalls: 1, mcpTime: 0.5 };
const LARGE_ACTION = { tokens: 0.5, mostCalls: 1, time: 0.1 };

export const TARGETS: Target[] = [
  ...onRow('Tool definitions', 'tool definitions', '', { tokens: 0.5 }),
  ...Object.entries(READS).flatMap(([job, what]) => onReads(job, what)),
  ...onRow('Click, small page', 'click', 'todomvc', SMALL_ACTION),
  ...onRow('Fill, small page', 'fill', 'form', SMALL_ACTION),
  ...onRow('Click, stdtypes', 'click', 'stdtypes', LARGE_ACTION),
  ...onRow('Fill, stdtypes', 'fill', 'stdtypes', LARGE_ACTION),
  ...onRow('To-do task', 'task', 'todomvc', { tokens: 0.5, mostCalls: 3, mcpTime: 0.5 }),
  ...onRow('Form task', 'task', 'form', { tokens: 0.5, mostCalls: 2, mcpTime: 0.5 }),
  ...onRow(`Open and first read, ${HUGE}`, 'open', HUGE, { mostTokens: BOUNDED_TOKENS, time: 0.25 }),
  ...onRow(`Find, ${HUGE}`, 'find', HUGE, { mostTokens: BOUNDED_TOKENS, time: 0.25 }),
  ...onRow('Navigate until seen', 'navigate', 'todomvc', { time: 0.9 }),
  ...onRow('Screenshot', 'screenshot', 'todomvc', { time: 1.5 }),
  ...onRow('Start and list tools', 'start-up', '', { time: 0.3 }),
  ...WHAT_FAILED.flatMap(([what, job, page]) => onRow(`What failed, ${what}`, job, page, { tokens: 0.5, time: 0.5 })),
  ceiling('Memory of the stdio pipe', 'MB', 65, (findings) => findings.series('pipe memory')?.[0]),
  ceiling('Memory of the idle gateway', 'MB', 150, (findings) => findings.series('gateway memory')?.[0]),
  ...BYSTANDERS.slice(2).map(onBystander),
  ...SCALING_JOBS.map((job) =>
    ceiling(`Ten times the elements, worst step: ${job}`, 'times', 15, (findings) => {
      const { steps } = scalingSteps(findings, job);
      return steps.every((step) => step !== undefined) ? Math.max(...steps) : undefined;
    }),
  ),
];

export function verdictsOn(findings: Findings): Verdict[] {
  return TARGETS.flatMap(([what, judge]) => {
    const verdict = judge(findings);
    return verdict ? { what, ...verdict } : [];
  });
}

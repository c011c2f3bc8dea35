import { figure } from '../../e2e/apps/tasks/cost-table';
import { CHROME_DEVTOOLS_MCP } from '../contenders/chrome-devtools-mcp';
import { PLAYWRIGHT_MCP } from '../contenders/playwright-mcp';
import { FROM_SHELL, OVER_HTTP, OVER_STDIO } from '../contenders/sitebridge';
import { DEBUGGED, WHAT_FAILED } from '../pages/debugged';
import { COMPARED_SIZE, ordersPage } from '../pages/generated';
import { HELD_OUT_PAGES } from '../pages/held-out';
import type { BenchPage } from '../pages/serve';
import { TUNING_PAGES } from '../pages/tuning';
import { DASHBOARD_STEPS, SEARCHES } from '../site-tools/labels';
import { LISTINGS, READINGS } from '../site-tools/orders';
import { LEARNT_SOURCES, SPECIFICATION } from '../site-tools/sources';
import { READS } from './comparison';
import type { Findings } from './results';
import {
  bystanderTable,
  comparedTable,
  completenessTable,
  definitionsTable,
  resultsTable,
  scalingTable,
  spreadTable,
  watchCostTable,
  withMeans,
  type Labelled,
  type Table,
} from './tables';

const HUGE = ordersPage(COMPARED_SIZE).name;

const TOOL_JOBS = {
  status: '`site_status`',
  'read again': '`read_page`, whole',
  'read start': '`read_page`, default size',
  find: '`read_page`, find',
  selection: '`read_selection`',
  navigate: '`navigate`',
  click: '`click`',
  fill: '`fill_field`',
  select: '`select_option`',
  scroll: '`scroll`',
  act: '`act`, two steps',
  extract: '`extract`, links',
  screenshot: '`screenshot`',
  tabs: '`tabs`',
  outcome: '`action_status`',
};

const DEVELOPER_JOBS = {
  errors: '`get_last_error`',
  source: '`get_script_source`',
  search: '`find_by_string`',
  coverage: '`coverage_snapshot`, 100 ms',
  hints: '`symbolic_hints`',
  requests: '`list_network_requests`',
  headers: '`get_network_detail`',
  body: '`get_network_detail`, body',
  clear: '`clear_network_requests`',
  metrics: '`perf_metrics`',
  emulate: '`emulate`',
  eval: '`eval_script`, with its card',
};

function reads(findings: Findings, pages: BenchPage[]) {
  const tables = Object.entries(READS).map(([job, title]) => {
    const rows = pages.map(({ name }): Labelled => {
      const row = findings.row(job, name);
      return [`${name} (${figure(row?.elements ?? 0)})`, row];
    });
    return withMeans(comparedTable(`${title} (elements)`, rows, FROM_SHELL), rows);
  });
  return [...tables, completenessTable(findings, pages)];
}

function compared(findings: Findings, title: string, rows: [label: string, job: string, page: string][]) {
  return comparedTable(
    title,
    rows.map(([label, job, page]) => [label, findings.row(job, page)]),
  );
}

function tools(findings: Findings, title: string, page: string, pageForFill = page) {
  const rows = Object.entries(TOOL_JOBS).map(([job, label]): Labelled => [
    label,
    findings.row(job, job === 'fill' ? pageForFill : page),
  ]);
  // Other tests measure some of these rows, and have shown them already.
  const hasOwnRows = findings.row('status', page);
  return resultsTable(title, hasOwnRows ? rows : [['', undefined]], [
    OVER_STDIO,
    OVER_HTTP,
    FROM_SHELL,
    PLAYWRIGHT_MCP,
  ]);
}

function developerTools(findings: Findings, page: string) {
  const rows = Object.entries(DEVELOPER_JOBS).map(([job, label]): Labelled => [label, findings.row(job, page)]);
  return resultsTable(page, rows, [OVER_STDIO, OVER_HTTP, FROM_SHELL, CHROME_DEVTOOLS_MCP]);
}

function siteToolSections(findings: Findings): Record<string, Table[]> {
  const sources = [...LEARNT_SOURCES.map(({ name }) => name), SPECIFICATION];
  const rows = LISTINGS.flatMap(({ name }) =>
    READINGS.map((job): Labelled => [`${name}, ${job}`, findings.row(job, name)]),
  );
  const searches = Object.keys(SEARCHES).map((job): Labelled => [job, findings.row(job, SPECIFICATION)]);
  return {
    discovery: [spreadTable(findings, ['Until offered'], sources)],
    'many-rows': [comparedTable('10,000 rows', rows)],
    'many-tools': [
      resultsTable('Search', searches, [OVER_STDIO, OVER_HTTP, FROM_SHELL]),
      spreadTable(findings, ['Dashboard'], DASHBOARD_STEPS),
    ],
  };
}

/** The detail tables, by the name of their section in docs/performance.md. */
export function sectionsOf(findings: Findings): Record<string, Table[]> {
  return {
    reads: reads(findings, TUNING_PAGES),
    'held-out': reads(findings, HELD_OUT_PAGES),
    actions: [
      compared(findings, 'Until seen', [
        ['Click, todomvc', 'click', 'todomvc'],
        ['Fill, form', 'fill', 'form'],
        ['Click, stdtypes', 'click', 'stdtypes'],
        ['Fill, stdtypes', 'fill', 'stdtypes'],
        ['Navigate, todomvc', 'navigate', 'todomvc'],
        ['Screenshot, todomvc', 'screenshot', 'todomvc'],
      ]),
    ],
    'whole-tasks': [
      compared(findings, 'Task', [
        ['To-do', 'task', 'todomvc'],
        ['Form', 'task', 'form'],
      ]),
    ],
    huge: [
      compared(findings, HUGE, [
        ['Open and first read', 'open', HUGE],
        ['Find', 'find', HUGE],
      ]),
    ],
    scaling: [scalingTable(findings)],
    'start-up': [
      compared(findings, 'Tools', [
        ['Definitions', 'tool definitions', ''],
        ['Start and list', 'start-up', ''],
      ]),
    ],
    bystander: [bystanderTable(findings)],
    tools: [tools(findings, 'Small page', 'todomvc', 'form'), tools(findings, 'Large page', 'stdtypes')],
    'what-failed': [compared(findings, 'What failed, and where?', WHAT_FAILED)],
    'developer-tools': [...DEBUGGED.map(({ name }) => developerTools(findings, name)), definitionsTable(findings)],
    'watch-cost': [watchCostTable(findings)],
    ...siteToolSections(findings),
  };
}

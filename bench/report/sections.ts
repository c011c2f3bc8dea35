import { figure } from '../../e2e/apps/tasks/cost-table';
import { PLAYWRIGHT_MCP } from '../contenders/playwright-mcp';
import { FROM_SHELL, OVER_HTTP, OVER_STDIO } from '../contenders/sitebridge';
import { COMPARED_SIZE, ordersPage } from '../pages/generated';
import { HELD_OUT_PAGES } from '../pages/held-out';
import type { BenchPage } from '../pages/serve';
import { TUNING_PAGES } from '../pages/tuning';
import { READS } from './comparison';
import type { Findings } from './results';
import {
  bystanderTable,
  comparedTable,
  completenessTable,
  resultsTable,
  scalingTable,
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
  };
}

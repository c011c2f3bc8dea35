import type { Cost } from './attempt';

/** What each task cost with one set of tools, by the task's name. */
export type Costs = Map<string, Cost>;

export function figure(value: number, decimals = 0) {
  return value.toLocaleString('en', { maximumFractionDigits: decimals });
}

/** Every column but the first holds figures. */
export function markdownTable([first, ...columns]: string[], rows: string[][]) {
  const lines = [[first, ...columns], ['---', ...columns.map(() => '--:')], ...rows];
  return lines.map((cells) => `| ${cells.join(' | ')} |`).join('\n');
}

export function totalOf(costs: Costs, measure: keyof Cost) {
  return [...costs.values()].reduce((sum, cost) => sum + (cost[measure] ?? 0), 0);
}

export function costTable(columns: [title: string, costs: Costs, measure: keyof Cost][]) {
  const tasks = new Set(columns.flatMap(([, costs]) => [...costs.keys()]));
  const cell = (value?: number) => (value === undefined ? '–' : figure(value));
  return markdownTable(
    ['Task', ...columns.map(([title]) => title)],
    [
      ...[...tasks].map((task) => [task, ...columns.map(([, costs, measure]) => cell(costs.get(task)?.[measure]))]),
      ['Total', ...columns.map(([, costs, measure]) => cell(totalOf(costs, measure)))],
    ],
  );
}

/** With no peer beside it. */
export function ownCostTable(costs: Costs) {
  return costTable([
    ['Calls', costs, 'calls'],
    ['Tokens', costs, 'tokens'],
    ['Cards', costs, 'cards'],
  ]);
}

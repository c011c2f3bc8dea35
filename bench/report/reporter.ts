import type { FullResult, Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { markdownTable } from '../../e2e/apps/tasks/cost-table';
import { HAS_ALL_PEERS } from '../contenders/peers';
import { conditions, RUN } from './conditions';
import { updateSection } from './document';
import { Findings } from './results';
import { sectionsOf } from './sections';
import { render } from './tables';
import { TARGETS, verdictsOn, type Verdict } from './targets';

const VERDICT_HEAD = ['Target', 'SiteBridge', 'Best peer', 'Its figure', 'Ratio', 'At most', 'Verdict'];

/** For a target that this run did not measure, it keeps the line that `old` has. */
function verdictTable(verdicts: Verdict[], old = '') {
  const oldLines = old.split('\n').map((line) =>
    line
      .split('|')
      .slice(1, -1)
      .map((cell) => cell.trim()),
  );
  const lines = TARGETS.map(([what]) => {
    const verdict = verdicts.find((each) => each.what === what);
    return verdict
      ? [what, ...verdict.cells, verdict.isMet ? 'met' : '**missed**']
      : oldLines.find(([first]) => first === what);
  });
  return markdownTable(
    VERDICT_HEAD,
    lines.filter((line) => line !== undefined),
  );
}

/** Prints the tables when all tests have run, and fails the run for a missed target that is binding. */
export default class BenchReporter implements Reporter {
  readonly #findings = new Findings();

  onTestEnd(_test: TestCase, { attachments }: TestResult) {
    for (const { name, body } of attachments) if (name === 'finding') this.#findings.add(JSON.parse(body!.toString()));
  }

  onEnd({ status }: FullResult) {
    const verdicts = verdictsOn(this.#findings);
    const sections = Object.entries(sectionsOf(this.#findings)).map(([name, tables]) => ({
      name,
      text: tables.map(render).filter(Boolean).join('\n\n'),
      isComplete: tables.every(({ lines }) => lines.every(Boolean)),
    }));
    const machine = conditions(this.#findings.chromium);
    const parts = [verdicts.length ? verdictTable(verdicts) : '', ...sections.map(({ text }) => text)].filter(Boolean);
    if (parts.length) console.log(`\n${[...parts, `${machine}\n${RUN}`].join('\n\n')}\n`);

    // "The best peer" means the best of them all.
    if (HAS_ALL_PEERS) {
      if (verdicts.length) updateSection('verdict', (old) => verdictTable(verdicts, old));
      if (this.#findings.chromium) updateSection('machine', () => machine);
      for (const { name, text, isComplete } of sections) if (isComplete) updateSection(name, () => `${text}\n\n${RUN}`);
    }

    const failures = verdicts.filter(({ isMet, isBinding }) => isBinding && !isMet);
    for (const { what } of failures) console.error(`A binding target was missed. ${what}`);
    return Promise.resolve({ status: failures.length ? ('failed' as const) : status });
  }
}

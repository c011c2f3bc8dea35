import type { Reporter, TestCase, TestResult } from '@playwright/test/reporter';
import { amount, compare } from './comparison';
import type { Row } from './results';

export default class BenchReporter implements Reporter {
  onTestEnd(_test: TestCase, { attachments }: TestResult) {
    for (const { name, body } of attachments) {
      if (name !== 'finding') continue;
      const row: Row = JSON.parse(body!.toString());
      const ratio = (...how: ['ms' | 'tokens', ('all' | 'mcp')?]) => compare(row, ...how)?.ratio.toFixed(2);
      console.log(
        `${row.job} ${row.page}: tokens ${ratio('tokens')}, time ${ratio('ms')}, of MCP ${ratio('ms', 'mcp')}`,
      );
      for (const { name, ms, tokens, calls, rounds } of row.results)
        console.log(`  ${name}: ${amount(ms, 'ms')}, ${tokens} tokens, ${calls} calls, ${rounds} rounds`);
    }
  }
}

import { plainText } from '@sitebridge/policy';
import { isRefusal, type Refusal } from '@sitebridge/protocol';

/** Ends a subcommand with a refusal, which `main` reports. */
export class CommandFailure extends Error {
  constructor(readonly refusal: Refusal) {
    super(refusal.message);
  }
}

/** Not `instanceof`: the demo's bundle has a copy of the class of its own. */
export function isCommandFailure(error: unknown): error is CommandFailure {
  return error instanceof Error && 'refusal' in error;
}

export function orFail<Value>(outcome: Value | Refusal): Value {
  if (isRefusal(outcome)) throw new CommandFailure(outcome);
  return outcome;
}

/** Rows as columns, padded to line up. */
export function table(rows: readonly (readonly string[])[], indent = ''): string[] {
  const width = (column: number): number => Math.max(...rows.map((row) => row[column]?.length ?? 0));
  return rows.map((row) => `${indent}${row.map((cell, column) => cell.padEnd(width(column))).join('  ')}`.trimEnd());
}

/** All that the CLI prints goes through here, since much of it was written by a page. */
export class Terminal {
  constructor(private readonly json: boolean) {}

  /** A subcommand's answer: `value` for a program, or `lines` for a person. */
  result(value: unknown, lines: readonly string[]): void {
    if (this.json) process.stdout.write(`${JSON.stringify(value)}\n`);
    else this.say(...lines);
  }

  /** A file's content, indented. JSON's own escapes keep it safe for a terminal and the same when it is read back. */
  file(value: unknown): void {
    const escaped = (unit: string): string => `\\u${unit.charCodeAt(0).toString(16).padStart(4, '0')}`;
    process.stdout.write(`${JSON.stringify(value, null, 2).replace(/[\u007f-\uffff]/g, escaped)}\n`);
  }

  /** Words for a person. With `--json` they go to stderr, so that stdout stays JSON. */
  say(...lines: readonly string[]): void {
    (this.json ? process.stderr : process.stdout).write(`${plainText(lines.join('\n'))}\n`);
  }

  fail({ code, message }: Refusal): void {
    process.stderr.write(`sitebridge: ${plainText(message)}\n`);
    if (this.json) this.result({ error: { code, message } }, []);
    process.exitCode = 1;
  }
}

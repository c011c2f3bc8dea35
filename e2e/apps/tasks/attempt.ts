import { writeFile } from 'node:fs/promises';
import { test, type ElementHandle } from '@playwright/test';
import type { Ai } from '../../support/ai';
import type { Person } from '../../support/fixtures';
import type { Application } from '../application';
import { testOn } from '../fixtures';
import { Model, writtenFor, type ToolCall } from './model';
import type { Script, Task } from './task';

export interface Cost {
  readonly calls: number;
  readonly tokens: number;
  readonly cards?: number;
}

/** Runs a script, checks the task, and leaves the transcript in the test's output folder. */
export async function attempt(
  task: Task,
  app: Application,
  script: Script,
  send: (call: ToolCall) => Promise<string>,
  file = 'transcript.txt',
) {
  const model = new Model(app.url, send);
  try {
    await task.check(app, () => script(model));
  } finally {
    await writeFile(test.info().outputPath(file), model.transcript);
  }
  return { calls: model.calls, tokens: model.tokens };
}

/** Sends calls while the person approves, in the real panel, every card that they bring up. */
export class Approvals {
  /** The text of each card so far. */
  readonly cards: string[] = [];
  /** Outlives a call that had no card, because a wait cannot be cancelled. */
  #nextCard?: Promise<ElementHandle | null>;

  constructor(
    private readonly ai: Ai,
    private readonly person: Person,
  ) {}

  async send(call: ToolCall) {
    const reply = this.ai.call(...call);
    for (;;) {
      this.#nextCard ??= this.person.cards.first().elementHandle();
      const first = await Promise.race([reply, this.#nextCard]);
      if (typeof first === 'string') {
        if (this.ai.isError) throw new Error(`${writtenFor(call)} failed:\n${first}`);
        return first;
      }
      this.#nextCard = undefined;
      this.cards.push(await first!.innerText());
      await this.person.press('Approve');
      await first!.waitForElementState('hidden');
    }
  }
}

/** Declares a test that does the task with SiteBridge in Ask mode, and reports what that cost. */
export function testWithSiteBridge(title: string, task: Task, report: (cost: Cost) => void) {
  testOn(task.start)(title, async ({ app, ai, person }) => {
    const approvals = new Approvals(ai, person);
    const cost = await attempt(task, app, task.withSiteBridge, (call) => approvals.send(call));
    report({ ...cost, cards: approvals.cards.length });
  });
}

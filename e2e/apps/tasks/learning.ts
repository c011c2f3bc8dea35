import { writeFile } from 'node:fs/promises';
import { expect, test } from '@playwright/test';
import { siteTools } from '../../site-tools/fixtures';
import type { Ai } from '../../support/ai';
import type { Chrome } from '../../support/chrome';
import type { Person, SharedSite } from '../../support/fixtures';
import type { Gateway } from '../../support/gateway';
import type { Application } from '../application';
import { expectNowhere, testOn } from '../fixtures';
import { Approvals, attempt, type Cost } from './attempt';
import { TYPED, type Task } from './task';

/** So that a step which cannot be taken does not use up the whole test's time. */
const STEP_MS = 45_000;

/** An application whose site tools have been learnt. */
export interface Learnt<App extends Application> {
  readonly app: App;
  readonly signedIn: SharedSite;
  readonly ai: Ai;
  readonly person: Person;
  readonly gateway: Gateway;
}

async function learn(tasks: readonly Task[], chrome: Chrome, { name, tab }: SharedSite, start: string) {
  tab.setDefaultTimeout(STEP_MS);
  await chrome.flip(name, 'Learn');
  for (const task of tasks) {
    if (task !== tasks[0]) await tab.goto(start);
    await task.learn(tab);
  }
  await chrome.flip(name, 'Learn', false);
}

/** Presses the panel's group button, and waits until the gateway has heard of it. */
export async function enableReading(gateway: Gateway, chrome: Chrome, site: SharedSite) {
  const { toolsOf } = siteTools(gateway, chrome, site);
  const list = await chrome.siteTools(site.name);
  await list.getByRole('button', { name: /^Enable .*reading tools?$/ }).click();
  const stillOff = async () => (await toolsOf()).filter(({ effect, enabled }) => effect === 'read' && !enabled);
  await expect.poll(stillOff).toEqual([]);
}

/** Every reading tool with one press, and of those that write only what the tasks need. */
async function enableFor(tasks: readonly Task[], chrome: Chrome, gateway: Gateway, site: SharedSite) {
  const { toolsOf, enable } = siteTools(gateway, chrome, site);
  const needed = tasks.flatMap(({ tools }) => [...tools.reading, ...tools.writing]);
  try {
    await expect.poll(async () => (await toolsOf()).map(({ name }) => name)).toEqual(expect.arrayContaining(needed));
  } finally {
    const learnt = await gateway.api('GET', `/sites/${site.id}/site-tools`);
    await writeFile(test.info().outputPath('tools.json'), JSON.stringify(learnt, undefined, 1));
  }
  await enable(...tasks.flatMap(({ tools }) => tools.writing));
  await enableReading(gateway, chrome, site);
}

/**
 * Declares one test for the tasks of one application: the person uses it with Learn on, and then each task is done with
 * the site tools that this gave, in Ask mode. `afterwards` has further checks, which so need no start of their own.
 */
export function testWithSiteTools<App extends Application>(
  title: string,
  tasks: readonly [Task<App>, ...Task<App>[]],
  report: (task: Task, cost: Cost) => void,
  afterwards?: (learnt: Learnt<App>) => Promise<void>,
) {
  testOn(tasks[0].start)(title, async ({ app, signedIn, ai, person, chrome, gateway }) => {
    await test.step('learn', () => learn(tasks, chrome, signedIn, app.url));
    await test.step('enable', () => enableFor(tasks, chrome, gateway, signedIn));
    await expect(person.cards).toHaveCount(0);
    const approvals = new Approvals(ai, person);
    for (const [index, task] of tasks.entries()) {
      await test.step(task.name, async () => {
        const earlier = approvals.cards.length;
        const cost = await attempt(
          task,
          app,
          task.withSiteTools,
          (call) => approvals.send(call),
          `transcript-${index + 1}.txt`,
        );
        const cards = approvals.cards.slice(earlier);
        report(task, { ...cost, cards: cards.length });
        expect
          .soft(cards, 'a card for each intention that writes')
          .toEqual(task.tools.writing.map((name) => expect.stringContaining(name)));
      });
    }
    await afterwards?.({ app, signedIn, ai, person, gateway });
    await expectNowhere([['word that the person typed', TYPED]], ai, gateway);
  });
}

import { expect } from '@playwright/test';
import type { Contender, Operation } from './contender';
import type { BenchPage } from './pages';

interface Stage {
  readonly contender: Contender;
  readonly page: BenchPage;
  /** For the task's `control`. */
  readonly ref: string;
}

/** One row of the table. */
export interface Task {
  readonly name: string;
  readonly needs: Operation['do'];
  readonly control?: string;
  /** Sets the stage, calls `measure` once, and checks what came of it. Only `measure` is timed. */
  run(measure: (operation: Operation) => Promise<string>, stage: Stage): Promise<void>;
}

function read(
  name: string,
  needs: 'list_tools' | 'status' | 'read_start',
  expected: (page: BenchPage) => string,
): Task {
  return {
    name,
    needs,
    run: async (measure, { page }) => expect(await measure({ do: needs })).toContain(expected(page)),
  };
}

async function readAll(measure: Parameters<Task['run']>[0], { page }: Stage) {
  const reply = await measure({ do: 'read_all' });
  expect([page.firstWords, page.lastWords].filter((words) => !reply.includes(words))).toEqual([]);
}

function setValue(name: string, needs: 'fill' | 'select', control: string, selector: string): Task {
  return {
    name,
    needs,
    control,
    async run(measure, { contender: { tab }, ref }) {
      const field = tab.locator(selector);
      const value = (await field.inputValue()) === 'Red' ? 'Green' : 'Red';
      await measure({ do: needs, ref, value });
      expect(await field.inputValue()).toBe(value);
    },
  };
}

export const TASKS: Task[] = [
  read('Tool definitions', 'list_tools', () => 'click'),
  read('`site_status`', 'status', ({ path }) => path),
  {
    name: '`read_page`, whole, just loaded',
    needs: 'read_all',
    async run(measure, stage) {
      await stage.contender.tab.reload();
      await readAll(measure, stage);
    },
  },
  { name: '`read_page`, whole, again', needs: 'read_all', run: readAll },
  read('`read_page`, first 8,000 characters', 'read_start', ({ firstWords }) => firstWords),
  {
    name: '`read_page`, find',
    needs: 'find',
    run: async (measure) =>
      expect(await measure({ do: 'find', value: 'Bench field' })).toContain('textbox "Bench field"'),
  },
  {
    name: '`read_selection`',
    needs: 'read_selection',
    async run(measure, { contender: { tab } }) {
      await tab.locator('#bench-text').click({ clickCount: 3 });
      expect(await measure({ do: 'read_selection' })).toContain('Words to select');
    },
  },
  {
    name: '`navigate`',
    needs: 'goto',
    async run(measure, { contender: { tab } }) {
      const url = tab.url();
      await tab.goto(new URL('/elsewhere', url).href);
      await measure({ do: 'goto', value: url });
      expect(await tab.evaluate(() => document.querySelector('#bench-text') && location.href)).toBe(url);
      await tab.waitForLoadState();
    },
  },
  {
    name: '`click` a checkbox',
    needs: 'click',
    control: 'checkbox "Bench checkbox"',
    async run(measure, { contender: { tab }, ref }) {
      const box = tab.locator('#bench-checkbox');
      const before = await box.isChecked();
      await measure({ do: 'click', ref });
      expect(await box.isChecked()).toBe(!before);
    },
  },
  setValue('`fill_field`', 'fill', 'textbox "Bench field"', '#bench-field'),
  setValue('`select_option`', 'select', 'combobox "Bench select"', '#bench-select'),
  {
    name: '`scroll`',
    needs: 'scroll',
    async run(measure, { contender: { tab } }) {
      await tab.evaluate(() => scrollTo({ top: 0, behavior: 'instant' }));
      await measure({ do: 'scroll' });
      expect(await tab.evaluate(() => scrollY)).toBeGreaterThan(0);
    },
  },
  {
    name: '`action_status`',
    needs: 'last_outcome',
    async run(measure, { contender }) {
      await contender.perform({ do: 'scroll' });
      expect(await measure({ do: 'last_outcome' })).toMatch(/^completed/);
    },
  },
];

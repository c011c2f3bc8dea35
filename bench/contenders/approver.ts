import { expect, type Page } from '@playwright/test';
import type { Person } from '../../e2e/support/fixtures';
import type { timed } from '../contender';

export type Approver = typeof timed;

/** Runs in the panel. It only watches. */
function noteMoments() {
  const panel = globalThis as any;
  panel.chrome.storage.session.onChanged.addListener(({ actions }: any) => {
    const waits = actions?.newValue?.some(({ state }: any) => state === 'approval_required');
    if (waits) panel.moments.saved ??= Date.now();
  });
  panel.addEventListener('click', () => (panel.moments.pressed = Date.now()), { capture: true });
}

/**
 * Presses Approve for a call, and times what the machine does before and after. The moments come from two processes,
 * so they are read from the system's clock, in whole milliseconds.
 */
export async function approverFor(panel: Page, person: Person): Promise<Approver> {
  await panel.evaluate(noteMoments);
  return async (written, call) => {
    await expect(person.cards).toHaveCount(0);
    await panel.evaluate(() => ((globalThis as any).moments = {}));
    let answered = NaN;
    const called = Date.now();
    const read = await person.approve(call().finally(() => (answered = Date.now())));
    const { saved, pressed } = await panel.evaluate(() => (globalThis as any).moments);
    expect(read).toMatch(/^completed/);
    expect([called <= saved, saved <= pressed, pressed <= answered]).toEqual([true, true, true]);
    return { legs: [saved - called, answered - pressed], written, read };
  };
}

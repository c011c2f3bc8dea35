import { setTimeout as delay } from 'node:timers/promises';

/** Asks until the answer is yes. The test's own time limit ends a wait in vain. */
export async function eventually(isSo: () => boolean | Promise<boolean>): Promise<void> {
  while (!(await isSo())) await delay(5, undefined, { ref: false });
}

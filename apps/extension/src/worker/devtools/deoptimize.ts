import { command } from '../tab/debugger';
import type { Session } from '../tab/debugger-protocol';
import { realmsIn } from '../watch/realms';

const GROUP = 'sitebridge-sampling';
/** Any of the engine's own functions would do. */
const BUILT_IN = '(0).toExponential';

async function deoptimizeThread(session: Session, uniqueContextId: string): Promise<void> {
  const options = { expression: BUILT_IN, uniqueContextId, objectGroup: GROUP, throwOnSideEffect: true, silent: true };
  try {
    const { objectId = '' } = (await command(session, 'Runtime.evaluate', options)).result;
    const breakpoint = await command(session, 'Debugger.setBreakpointOnFunctionCall', { objectId, condition: 'false' });
    // Not waited for, since a busy page answers one command between two of its tasks.
    command(session, 'Debugger.removeBreakpoint', breakpoint).catch(() => undefined);
  } finally {
    command(session, 'Runtime.releaseObjectGroup', { objectGroup: GROUP }).catch(() => undefined);
  }
}

/**
 * V8's sampler does not know the code of a loop that was optimized before it started, and so misses the hottest functions.
 * A breakpoint on a built-in function, which never stops anything, makes V8 compile them anew.
 */
export function deoptimize(tabId: number, origins: readonly string[]): Promise<unknown> {
  return Promise.allSettled(
    realmsIn(tabId).flatMap(({ session, contexts }) => {
      const context = [...contexts.values()].find(({ origin }) => origins.includes(origin));
      return context ? deoptimizeThread(session, context.uniqueId) : [];
    }),
  );
}

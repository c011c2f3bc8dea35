// Tells the debugger what to report from a watched tab, and from the frames and workers that have sessions of their own.
import { LIMITS } from '@sitebridge/protocol';
import { command } from '../tab/debugger';
import type { DebuggerEvent, Session } from '../tab/debugger-protocol';
import { forgetRealms } from './realms';

const BODIES = { maxTotalBufferSize: LIMITS.keptBodiesBytes, maxResourceBufferSize: LIMITS.keptBodyBytes };
/** So that a request that a library makes can be traced to the code that asked for it. */
const ASYNC_DEPTH = 6;
const CHILDREN = { flatten: true, filter: [{ type: 'iframe' }, { type: 'worker' }] };

/** Chrome carries out a session's commands in order. Scripts come first, so that kept messages find theirs. */
function enable(session: Session): Promise<unknown>[] {
  return [
    command(session, 'Network.enable', { ...BODIES, maxPostDataSize: LIMITS.sentBodyChars }),
    command(session, 'Debugger.setSkipAllPauses', { skip: true }),
    command(session, 'Debugger.enable'),
    // A navigation ends the skipping, and a `debugger` statement would then stop the page. The person's own DevTools keep theirs.
    command(session, 'Debugger.setBreakpointsActive', { active: false }),
    command(session, 'Debugger.setAsyncCallStackDepth', { maxDepth: ASYNC_DEPTH }),
    command(session, 'Runtime.enable'),
    command(session, 'Log.enable'),
    command(session, 'Target.setAutoAttach', { ...CHILDREN, autoAttach: true, waitForDebuggerOnStart: true }),
  ];
}

/** An attachment that an earlier worker made tells of its scripts, documents and frames only when enabled anew. */
export async function listenTo(tabId: number): Promise<void> {
  await Promise.all([
    command(tabId, 'Debugger.disable'),
    command(tabId, 'Runtime.disable'),
    command(tabId, 'Target.setAutoAttach', { autoAttach: false, waitForDebuggerOnStart: false, flatten: true }),
    ...enable({ tabId }),
    // Keeps bodies past a navigation. Older Chromes lack it, and lose them then.
    command(tabId, 'Network.configureDurableMessages', BODIES).catch(() => undefined),
  ]);
}

/** A new frame or worker waits for this, so that its first request is not missed. It must be let go whatever happens. */
export function hearSessions({ session, method, params }: DebuggerEvent): void {
  const { tabId } = session;
  // The person's DevTools paused it. Unless this session skips pauses, closing them would leave the page stopped.
  if (method === 'Debugger.paused')
    command(session, 'Debugger.setSkipAllPauses', { skip: true }).catch(() => undefined);
  if (method === 'Target.detachedFromTarget') forgetRealms(tabId, params.sessionId);
  if (method !== 'Target.attachedToTarget') return;
  const child = { tabId, sessionId: params.sessionId };
  void Promise.allSettled([...enable(child), command(child, 'Runtime.runIfWaitingForDebugger')]);
}

import { command } from '../tab/debugger';
import type { Session } from '../tab/debugger-protocol';

/** Undefined once Chrome has let go of the body, and null for one that is no text. Chrome encodes types that it does not know. */
export async function responseText(
  session: Session,
  requestId: string,
  isText = true,
): Promise<string | null | undefined> {
  const asked = await command(session, 'Network.getResponseBody', { requestId }).catch(() => undefined);
  if (!asked?.base64Encoded || !asked.body) return asked?.body;
  return isText ? (await fetch(`data:;base64,${asked.body}`)).text() : null;
}

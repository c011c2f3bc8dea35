import { setTimeout as delay } from 'node:timers/promises';
import type { DevToolsPipe } from './devtools-pipe';

const WAIT_MS = 30_000;
const POLL_MS = 50;

interface Evaluation<Value> {
  readonly result: { readonly value: Value };
  readonly exceptionDetails?: { readonly text: string; readonly exception?: { readonly description?: string } };
}

interface TargetInfo {
  readonly targetId: string;
  readonly type: string;
  readonly url: string;
}

export async function waitFor<Value>(what: string, look: () => Promise<Value | undefined | false>): Promise<Value> {
  for (const deadline = Date.now() + WAIT_MS; Date.now() < deadline; await delay(POLL_MS)) {
    const found = await look();
    if (found) return found;
  }
  throw new Error(`Chrome took too long to ${what}`);
}

/** A loaded page in the managed Chrome, in which script can be run. */
export class ChromePage {
  private constructor(
    private readonly pipe: DevToolsPipe,
    private readonly sessionId: string,
  ) {}

  /** Loads `url` in a page that has no tab, for the length of `work`. */
  static async hidden<Result>(
    pipe: DevToolsPipe,
    url: string,
    work: (page: ChromePage) => Promise<Result>,
  ): Promise<Result> {
    const { targetId } = await pipe.send<TargetInfo>('Target.createTarget', { url, hidden: true, background: true });
    try {
      return await work(await ChromePage.attach(pipe, targetId, url));
    } finally {
      await pipe.send('Target.closeTarget', { targetId });
    }
  }

  /** The tab whose address starts with `url`, once there is one. */
  static async tab(pipe: DevToolsPipe, url: string): Promise<ChromePage> {
    const { targetId } = await waitFor(`open ${url}`, async () => {
      const { targetInfos } = await pipe.send<{ targetInfos: TargetInfo[] }>('Target.getTargets');
      return targetInfos.find((target) => target.type === 'page' && target.url.startsWith(url));
    });
    return ChromePage.attach(pipe, targetId, url);
  }

  private static async attach(pipe: DevToolsPipe, targetId: string, url: string): Promise<ChromePage> {
    const { sessionId } = await pipe.send<{ sessionId: string }>('Target.attachToTarget', { targetId, flatten: true });
    const page = new ChromePage(pipe, sessionId);
    const isLoaded = (address: string): boolean =>
      location.href.startsWith(address) && document.readyState === 'complete';
    await waitFor(`load ${url}`, () =>
      page.run(isLoaded, url).catch((error: Error) => {
        // The blank document that a page starts with can go in mid-question.
        if (/context|navigated/i.test(error.message)) return false;
        throw error;
      }),
    );
    return page;
  }

  /** Runs `script` in the page, as if the person had clicked. It travels as text, so it can use only its arguments. */
  async run<Args extends unknown[], Value>(script: (...args: Args) => Value, ...args: Args): Promise<Awaited<Value>> {
    const expression = `(${script})(...${JSON.stringify(args)})`;
    const { result, exceptionDetails } = await this.pipe.send<Evaluation<Awaited<Value>>>(
      'Runtime.evaluate',
      { expression, awaitPromise: true, returnByValue: true, userGesture: true },
      this.sessionId,
    );
    if (exceptionDetails) throw new Error(exceptionDetails.exception?.description ?? exceptionDetails.text);
    return result.value;
  }
}

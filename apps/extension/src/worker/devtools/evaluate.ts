import { exceptionText, valueText } from '@sitebridge/devtools';
import { refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import type { Protocol } from 'devtools-protocol';
import { isOn } from '../state/scope';
import { perform, type Prepared, type Stage } from '../steps/prepared';
import { currentPage, requirePage } from '../tab/current-page';
import { command } from '../tab/debugger';
import { engage } from '../tab/input';
import { PAGE_GONE, unlessBlocked } from '../tab/page';
import { redactorFor } from '../watch/known-secrets';
import { realmOf } from '../watch/realms';
import { requireWatch } from '../watch/watching';
import { reply } from './replies';

const RUN_MS = 10_000;
const GROUP = 'sitebridge-eval';
const WARNING =
  'Script can read anything that the page can, including passwords and tokens, and can act as you without asking again. Approve only code that you understand.';
const OFF = refuse(
  'access_denied',
  'eval_script has a switch of its own, and it is off. Only the person can switch "Run scripts" on, in the side panel.',
);
const THREW = refuse('script_failed', 'The script threw. What it did before that stands.');
/** Runs on the result. It waits for a promise, and makes data of what JSON has no form for. */
const AS_JSON = `async function () {
  const above = [];
  return JSON.stringify(await this, function (key, value) {
    if (typeof value === 'bigint' || typeof value === 'symbol' || value instanceof Error) return String(value);
    if (typeof value === 'function') return 'function ' + value.name;
    if (value instanceof Node) return '<' + value.nodeName.toLowerCase() + (value.id ? '#' + value.id : '') + '>';
    if (typeof value !== 'object' || value === null) return value;
    above.length = above.findLastIndex(([, given]) => given === this) + 1;
    if (above.some(([own]) => own === value)) return '(circular)';
    const isList = value instanceof Map || value instanceof Set || value instanceof NodeList || value instanceof HTMLCollection;
    const given = value === window || above.length > 12 ? String(value) : isList ? [...value] : value;
    return above.push([value, given]), given;
  });
}`;

type Result = { readonly data: unknown } | { readonly text: string; readonly threw?: true };

async function resultOf(tabId: number, evaluated: Protocol.Runtime.EvaluateResponse): Promise<Result> {
  const { result, exceptionDetails } = evaluated;
  if (exceptionDetails) return { text: exceptionText(exceptionDetails), threw: true };
  const { objectId } = result;
  if (!objectId) return result.type === 'string' ? { data: result.value } : { text: valueText(result) };
  const call = { objectId, functionDeclaration: AS_JSON, awaitPromise: true, objectGroup: GROUP };
  const json = await command(tabId, 'Runtime.callFunctionOn', call);
  return json.result.type === 'string' && !json.exceptionDetails
    ? { data: JSON.parse(String(json.result.value)) }
    : resultOf(tabId, json);
}

export async function prepareEval(step: StepOf<'eval'>, stage: Stage): Promise<Prepared | Refusal> {
  const { tabId, scope } = stage;
  if (!isOn(scope.siteId, 'script')) return OFF;
  const page = requirePage(stage.page);
  await requireWatch(tabId);
  const { frameTree } = await command(tabId, 'Page.getFrameTree');
  const context = [...realmOf({ tabId }).contexts.values()].find(({ frameId }) => frameId === frameTree.frame.id);
  // Asked last: it answers only if the document that the context belongs to is still the one that was looked up.
  const here = await page.call('whereabouts');
  if (!context || !scope.origins.includes(context.origin)) return PAGE_GONE;
  const options = { expression: step.expression, uniqueContextId: context.uniqueId, objectGroup: GROUP };
  return {
    effect: 'risky',
    shown: { verb: 'Run a script', code: step.expression, warning: WARNING },
    seal: context.uniqueId,
    page: here.page,
    async commit(turn) {
      let result: Result | undefined;
      // The script may take a secret away from where it would be recognised.
      await redactorFor(scope.siteId, page);
      const run = async (): Promise<null> => {
        await engage(page);
        await page.call('watch');
        turn.sending();
        const evaluated = command(tabId, 'Runtime.evaluate', { ...options, replMode: true, timeout: RUN_MS });
        result = await unlessBlocked(
          tabId,
          evaluated.then((answer) => resultOf(tabId, answer)),
        );
        return null;
      };
      const release = (): unknown =>
        command(tabId, 'Runtime.releaseObjectGroup', { objectGroup: GROUP }).catch(() => undefined);
      const { page: _changes, ...outcome } = await perform(stage, { ...turn, last: false }, run).finally(
        () => void release(),
      );
      if (!result) return outcome;
      const redactor = await redactorFor(scope.siteId, await currentPage(tabId, scope, 0));
      const text = 'data' in result ? JSON.stringify(redactor.data(result.data)) : redactor.text(result.text);
      const refusal = 'threw' in result ? THREW : outcome.refusal;
      return { ...outcome, ...reply(outcome.notes ?? [], text, step.max_chars), refusal };
    },
  };
}

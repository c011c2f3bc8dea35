// Many rows under one card. Each is read for the card, read again at its turn, and written only if it is still as the card showed.
import { clip, commitEffect, highest, verdict, type Redactor } from '@sitebridge/policy';
import {
  isRefusal,
  LIMITS,
  refuse,
  type Effect,
  type Refusal,
  type RequestStep,
  type SiteTool,
} from '@sitebridge/protocol';
import {
  canonical,
  digestOf,
  effectOfTool,
  isFields,
  keysOf,
  textOf,
  type Args,
  type Call,
} from '@sitebridge/site-tools';
import { firstValueFrom, from, mergeMap, toArray } from 'rxjs';
import type { CardRow, NamedTool } from '../../shared/stored';
import { refusalFor } from '../approvals/readiness';
import { scopeOf } from '../state/scope';
import { looking, type Outcome, type Prepared } from '../steps/prepared';
import { intendAction } from './action';
import { LOST, type Failure } from './answers';
import { holds } from './comparing';
import { intendSubmit } from './html';
import type { Intent, RowResult } from './intent';
import { withIds } from './lookups';
import { isEnabled } from './offered';
import { failed } from './reading';
import { dryRunReply, rowsReply } from './row-results';
import { intendUpdate } from './update';
import type { Visit } from './visit';

const READ_AT_ONCE = 4;
const CARD_CHARS = 500_000;
const SHOWN_CHARS = 20_000;
/** Fields that say who may do what. */
const ACCESS_FIELD = /admin|superuser|staff|role|permission|owner|public|visib|active|enabled|disabled|group|email/i;
/** After one of these, the rows that are left would fare no better. */
const FATAL = [
  'signed_out',
  'rate_limited',
  'captcha_detected',
  'access_denied',
  'outcome_lost',
  'origin_not_allowed',
  'tab_closed',
  'stale_target',
  'page_unresponsive',
];

const STALE = refuse(
  'conflict',
  'The record changed after it was read for the card, so it was left alone. Read it again.',
);
const UNEXPECTED = refuse(
  'conflict',
  'The record no longer has the values in expect, so it was left alone. Read it again.',
);
const HOLDS_SECRET = refuse(
  'sensitive_field',
  'A field to change holds something that is withheld, so it cannot be overwritten. Ask the person.',
);
const TOO_SLOW = refuse(
  'page_unresponsive',
  'Reading the rows took too long, and nothing was written. Give fewer at a time.',
);
const TOO_LONG = refuse('too_large', `A card shows ${CARD_CHARS} characters at most. Give fewer rows at a time.`);
const WITHDRAWN = refuse('access_denied', 'The person has switched the tool off, or made the site read only.');

export interface Writing {
  readonly visit: Visit;
  readonly tool: SiteTool;
  readonly named: NamedTool;
  readonly step: RequestStep;
  readonly call: Call;
}

async function intend({ visit, tool, step, call }: Writing, given: Args): Promise<Intent | Failure> {
  const resolved = await withIds(visit, tool, given);
  if (isRefusal(resolved)) return resolved;
  const expected = Object.entries(call.options.expect ?? {});
  const intent = await (step.do === 'submit'
    ? intendSubmit(visit, tool, step, resolved.args)
    : step.do === 'update'
      ? intendUpdate(
          visit,
          tool,
          step,
          resolved,
          expected.map(([name]) => name),
        )
      : intendAction(visit, tool, step, resolved));
  if (isRefusal(intent) || !expected.length) return intent;
  const { present = {} } = intent;
  const unknown = expected.find(([name]) => !Object.hasOwn(present, name));
  if (unknown)
    return refuse(
      'invalid_input',
      `expect names ${JSON.stringify(clip(unknown[0], 80))}, which is not a field that this tool reads.`,
    );
  // Against what a read would show, so that `expect` is no way to guess a secret.
  const redactor = await visit.redactor();
  return expected.every(([name, value]) => holds(redactor.data(present[name], name), value)) ? intent : UNEXPECTED;
}

function rowName(tool: SiteTool, args: Args, index: number): string {
  return (
    clip(
      keysOf(tool)
        .map((key) => textOf(args[key]))
        .join('/'),
      80,
    ) || `row ${index + 1}`
  );
}

function guarded(intent: Intent | Failure, redactor: Redactor): Intent | Failure {
  const hides =
    !isRefusal(intent) && intent.changes.some(({ name, from: old = '' }) => redactor.entry(name, old) !== old);
  return hides ? HOLDS_SECRET : intent;
}

function cardRow(intent: Intent | Failure, name: string, redactor: Redactor): CardRow {
  if (isRefusal(intent)) return { label: name, changes: [], problem: intent.message };
  const safe = (text: string, max: number): string => clip(redactor.text(text), max);
  return {
    label: safe(intent.label, 200),
    changes: intent.changes.map((change) => ({
      name: safe(change.name, 80),
      from: change.from && safe(change.from, SHOWN_CHARS),
      to: redactor.known(change.to),
    })),
    problem: intent.unchanged ? 'It has these values already.' : undefined,
  };
}

/** The keys in some data at any depth, and those of its values that could be commands. */
function wordsIn(data: unknown): { readonly word: string; readonly isKey?: true }[] {
  if (typeof data === 'string') return /^[\w-]{1,30}$/.test(data) ? [{ word: data }] : [];
  if (Array.isArray(data)) return data.flatMap(wordsIn);
  return isFields(data)
    ? Object.entries(data).flatMap(([word, inner]) => [{ word, isKey: true as const }, ...wordsIn(inner)])
    : [];
}

function effectOf({ tool, call }: Writing): Effect {
  const keys = keysOf(tool);
  const found = wordsIn(call.rows).filter(({ word }) => !keys.includes(word));
  const changesAccess = found.some(({ word, isKey }) => isKey && ACCESS_FIELD.test(word));
  return highest([
    effectOfTool(tool),
    changesAccess ? 'risky' : commitEffect(...new Set(found.map(({ word }) => word))),
  ]);
}

function objection({ visit, named }: Writing): Refusal | undefined {
  const scope = scopeOf(visit.stage.scope);
  if (isRefusal(scope)) return scope;
  return isEnabled(scope.siteId, named.hash) && verdict(scope.mode, 'commit') !== 'refused' ? undefined : WITHDRAWN;
}

async function writeRow(writing: Writing, args: Args, seal: string): Promise<RowResult> {
  const intent = objection(writing) ?? (await intend(writing, args));
  if (isRefusal(intent)) return { refusal: intent, said: (intent as Failure).said };
  return (await digestOf(intent.state)) === seal ? intent.send() : { refusal: STALE };
}

/** `seals` has a digest for each row, or the refusal that the card showed for it. */
async function writeRows(writing: Writing, seals: readonly (string | Refusal)[]): Promise<Outcome> {
  const { visit, tool, call } = writing;
  const results: RowResult[] = [];
  for (const [index, args] of call.rows.entries()) {
    const seal = seals[index] ?? STALE;
    let sent = false;
    visit.sending = () => void (sent = true);
    const result = isRefusal(seal)
      ? { refusal: seal }
      : await writeRow(writing, args, seal).catch((error: unknown) => ({ refusal: sent ? LOST : refusalFor(error) }));
    results.push(result);
    if (!isRefusal(seal) && FATAL.includes(result.refusal?.code ?? '')) break;
  }
  return rowsReply(
    visit,
    call.rows.map((args, index) => rowName(tool, args, index)),
    results,
  );
}

export async function prepareWriting(writing: Writing): Promise<Prepared | Refusal> {
  const { visit, tool, step, call } = writing;
  const committing = (seal: string, shown: Prepared['shown']): Prepared => ({
    ...{ seal, shown, effect: effectOf(writing) },
    commit: () => writeRows(writing, JSON.parse(seal) as (string | Refusal)[]),
  });
  const verb = `Run ${tool.name}`;
  // Each row is checked against the approval at its own turn.
  if (visit.stage.approvedSeal) return committing(visit.stage.approvedSeal, { verb });
  const targets = call.rows.map((args) => canonical(keysOf(tool).map((key) => textOf(args[key]))));
  if ((step.do === 'update' || (step.do === 'submit' && step.edits)) && new Set(targets).size < targets.length)
    return refuse('invalid_input', 'Two rows are for the same record. Put its changes into one.');

  const found: (Intent | Failure)[] = [];
  const deadline = performance.now() + LIMITS.callMs;
  const read = async (args: Args, index: number): Promise<unknown> =>
    (found[index] =
      found.find((other) => isRefusal(other) && FATAL.includes(other.code)) ??
      (performance.now() > deadline ? TOO_SLOW : await intend(writing, args)));
  await firstValueFrom(from(call.rows).pipe(mergeMap(read, READ_AT_ONCE), toArray()));
  const redactor = await visit.redactor();
  const intents = found.map((intent) => guarded(intent, redactor));
  const names = call.rows.map((args, index) => rowName(tool, args, index));
  const [sample] = intents.filter((intent): intent is Intent => !isRefusal(intent) && !intent.unchanged);
  const fatal = intents.filter(isRefusal).find(({ code }) => FATAL.includes(code));
  if (fatal) return looking(verb, () => failed(visit, fatal));
  if (!sample) {
    const results = intents.map((intent) =>
      isRefusal(intent) ? { refusal: intent, said: (intent as Failure).said } : { unchanged: true },
    );
    return looking(verb, () => rowsReply(visit, names, results));
  }
  const rows = intents.map((intent, index) => cardRow(intent, names[index] ?? '', redactor));
  const shown = { verb, destination: redactor.known(sample.destination), rows };
  if (JSON.stringify(rows).length > CARD_CHARS) return TOO_LONG;
  if (call.options.dry_run) return looking(verb, () => Promise.resolve(dryRunReply(shown, effectOf(writing))));
  const seals = await Promise.all(
    intents.map(async (intent) => (isRefusal(intent) ? refuse(intent.code, intent.message) : digestOf(intent.state))),
  );
  return committing(JSON.stringify(seals), shown);
}

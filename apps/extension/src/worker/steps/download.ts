import { isRefusal, LIMITS, refuse, type Refusal, type StepOf } from '@sitebridge/protocol';
import { requirePage } from '../tab/current-page';
import { finishDownload, takeDownloads } from '../tab/downloads';
import { composedEffect, resolveAddress, shownAddress } from './address';
import { looking, perform, type Outcome, type Prepared, type Stage } from './prepared';
import { prepareTargeted } from './targeted';

async function awaitDownload({ scope }: Stage): Promise<Outcome> {
  const started = await takeDownloads(scope.origins, 0, LIMITS.waitMs);
  const results = await Promise.all(started.map(({ id }) => finishDownload(id)));
  if (!started.length)
    return {
      refusal: refuse('target_not_found', `No new download from the site began within ${LIMITS.waitMs / 1_000} s.`),
    };
  return { notes: results.filter((result) => typeof result === 'string'), refusal: results.find(isRefusal) };
}

export async function prepareDownload(
  { target, value }: StepOf<'download'>,
  stage: Stage,
): Promise<Prepared | Refusal> {
  if (target !== undefined) {
    const click = await prepareTargeted({ do: 'click', target }, stage, true);
    return isRefusal(click)
      ? click
      : {
          ...click,
          shown: { ...click.shown, verb: 'Download from' },
          pinned: click.ref ? { do: 'download', target: `e${click.ref}` } : undefined,
        };
  }
  if (value === undefined) return looking('Wait for a download', () => awaitDownload(stage));
  const page = requirePage(stage.page);
  const address = resolveAddress(value, stage);
  if (isRefusal(address)) return address;
  return {
    effect: composedEffect(address),
    shown: { verb: 'Download', destination: await shownAddress(address, stage) },
    seal: address,
    pinned: { do: 'download', value: address },
    commit: (turn) =>
      perform(stage, turn, async () => (turn.sending(), await page.call('download', address), null), {
        expectsDownload: true,
        silentMs: 0,
      }),
  };
}

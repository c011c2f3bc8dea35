import { clip, inScope, redactText } from '@sitebridge/policy';
import { LIMITS, refuse, type Refusal } from '@sitebridge/protocol';
import { filter, firstValueFrom, of, Subject, tap, timeout, type Observable } from 'rxjs';
import { fromChrome } from '../streams';
import { until } from '../until';

const REMEMBERED_MS = 2 * 60_000;

interface Started {
  readonly id: number;
  readonly at: number;
  readonly url: string;
  readonly referrer: string;
}

let unreported: Started[] = [];
const starts = new Subject<void>();

export const downloads$: Observable<unknown> = fromChrome(chrome.downloads.onCreated).pipe(
  tap(([{ id, url, referrer, startTime }]) => {
    unreported = [...unreported, { id, url, referrer, at: Date.parse(startTime) }].filter(
      ({ at }) => at > Date.now() - REMEMBERED_MS,
    );
    starts.next();
  }),
);

/** Chrome does not say which tab a download came from, so one counts as the site's by its address or its referrer. */
export async function takeDownloads(origins: readonly string[], since: number, patienceMs: number): Promise<Started[]> {
  const isOurs = ({ at, url, referrer }: Started): boolean =>
    at >= since && (inScope(url.replace(/^blob:/, ''), origins) || inScope(referrer, origins));
  if (patienceMs && !unreported.some(isOurs)) {
    await firstValueFrom(
      starts.pipe(
        filter(() => unreported.some(isOurs)),
        timeout({ first: patienceMs, with: () => of(undefined) }),
      ),
    );
  }
  const ours = unreported.filter(isOurs);
  unreported = unreported.filter((started) => !ours.includes(started));
  return ours;
}

export async function undoDownload(id: number): Promise<void> {
  await chrome.downloads.cancel(id);
  await chrome.downloads.removeFile(id).catch(() => undefined);
  await chrome.downloads.erase({ id });
}

/** Waits for a download to end, and says what arrived. Only one that a step `asked` for is cancelled: any other may be the person's. */
export async function finishDownload(id: number, asked = false): Promise<string | Refusal> {
  const isTooLarge = ({ totalBytes, bytesReceived }: chrome.downloads.DownloadItem): boolean =>
    asked && Math.max(totalBytes, bytesReceived) > LIMITS.fileBytes;
  const item = await until(
    async () => (await chrome.downloads.search({ id }))[0],
    (latest) => latest?.state !== 'in_progress' || isTooLarge(latest),
    LIMITS.waitMs,
  );
  if (item && isTooLarge(item)) {
    await undoDownload(id);
    return refuse(
      'too_large',
      `The download is over ${LIMITS.fileBytes / 2 ** 20} MiB, and was cancelled. Ask the person to download it.`,
    );
  }
  if (!item || item.state === 'interrupted')
    return refuse('navigation_failed', `The download failed (${item?.error ?? 'removed'}).`);
  if (item.state === 'in_progress')
    return 'A download has started, and not finished. It may be waiting for the person.';
  return `Downloaded ${JSON.stringify(clip(redactText(item.filename.split(/[\\/]/).at(-1) ?? ''), 200))}, ${item.fileSize} bytes, to Chrome's downloads folder.`;
}

import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { toObservable, toSignal } from '@angular/core/rxjs-interop';
import { redactText } from '@sitebridge/policy';
import { PlainText } from '@sitebridge/ui';
import { filter, fromEventPattern, startWith, switchMap, type Observable } from 'rxjs';

function observeTitle(tabId: number): Observable<string | undefined> {
  return fromEventPattern(
    (listener) => chrome.tabs.onUpdated.addListener(listener),
    (listener) => chrome.tabs.onUpdated.removeListener(listener),
    (updated: number) => updated,
  ).pipe(
    filter((updated) => updated === tabId),
    startWith(tabId),
    switchMap(() =>
      chrome.tabs.get(tabId).then(
        // A page without a title goes by its address, which may hold a token.
        ({ title }) => title && redactText(title),
        // The tab has closed, and its row is about to go.
        () => undefined,
      ),
    ),
  );
}

/** Chrome gives a title only inside the origins that it has granted. */
@Component({
  selector: 'sb-tab-title',
  imports: [PlainText],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `<bdi [sbText]="title() || 'Untitled tab'"></bdi>`,
})
export class TabTitle {
  readonly tabId = input.required<number>();

  protected readonly title = toSignal(toObservable(this.tabId).pipe(switchMap(observeTitle)));
}

import { ChangeDetectionStrategy, Component, input } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { MatButton } from '@angular/material/button';
import { Icon } from '@sitebridge/ui';
import { catchError, concat, defer, map, of, Subject, switchMap, timer } from 'rxjs';

const FEEDBACK_MS = 2_000;

@Component({
  selector: 'sb-copy-button',
  imports: [Icon, MatButton],
  changeDetection: ChangeDetectionStrategy.OnPush,
  template: `
    <button matButton type="button" [attr.aria-label]="'Copy ' + what()" (click)="presses.next()">
      <sb-icon [name]="outcome() === 'Copied' ? 'check' : 'copy'" />{{ outcome() ?? 'Copy' }}
    </button>
    <span class="cdk-visually-hidden" aria-live="polite">{{ outcome() }}</span>
  `,
})
export class CopyButton {
  readonly text = input.required<string>();
  /** Completes the button's name, since a page has several. */
  readonly what = input.required<string>();

  protected readonly presses = new Subject<void>();
  private readonly copy$ = defer(() => navigator.clipboard.writeText(this.text())).pipe(
    map(() => 'Copied' as const),
    catchError(() => of('Copy failed' as const)),
  );
  protected readonly outcome = toSignal(
    this.presses.pipe(switchMap(() => concat(this.copy$, timer(FEEDBACK_MS).pipe(map(() => undefined))))),
  );
}

import { afterEveryRender, DestroyRef, Directive, ElementRef, inject } from '@angular/core';
import { toSignal } from '@angular/core/rxjs-interop';
import { map, startWith, Subject, switchMap, timer } from 'rxjs';

const SETTLE_MS = 500;

/** Tells whether an element has stayed in place for long enough that a click on it was meant for it. */
@Directive({ host: { '(window:scroll)': 'remember()' } })
export class Steady {
  private readonly element = inject<ElementRef<HTMLElement>>(ElementRef).nativeElement;
  private readonly moves = new Subject<void>();
  private top: number | undefined;

  readonly settled = toSignal(
    this.moves.pipe(
      switchMap(() =>
        timer(SETTLE_MS).pipe(
          map(() => true),
          startWith(false),
        ),
      ),
    ),
    { initialValue: false },
  );

  constructor() {
    afterEveryRender(() => this.check());
    // Unfolding a form's fields, or resizing the panel, moves things without a render.
    const observer = new ResizeObserver(() => this.check());
    observer.observe(document.body);
    inject(DestroyRef).onDestroy(() => observer.disconnect());
  }

  unsettle(): void {
    this.moves.next();
  }

  /** The person's own scrolling surprises nobody, so it only moves the mark. */
  protected remember(): void {
    this.top = this.element.getBoundingClientRect().top;
  }

  private check(): void {
    const before = this.top;
    this.remember();
    if (this.top !== before) this.unsettle();
  }
}

/** Takes no click just after it has slid under the pointer, such as the second half of a double click. */
@Directive({
  selector: '[sbGuarded]',
  hostDirectives: [Steady],
  host: { '[style.pointer-events]': 'steady.settled() ? null : "none"' },
})
export class Guarded {
  protected readonly steady = inject(Steady);
}

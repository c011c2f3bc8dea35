import { signal } from '@angular/core';

/** The state of a form that takes the place of the button which opens it. */
export class Disclosure {
  readonly isOpen = signal(false);
  /** From then on, the button takes the focus back when it returns. */
  readonly wasOpened = signal(false);

  open(): void {
    this.wasOpened.set(true);
    this.isOpen.set(true);
  }

  close(): void {
    this.isOpen.set(false);
  }
}

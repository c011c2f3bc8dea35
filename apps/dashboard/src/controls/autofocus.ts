import { afterNextRender, Directive, ElementRef, inject, input } from '@angular/core';

/** Moves the focus to a control that replaces the one just pressed. HTML's `autofocus` works only once a page. */
@Directive({ selector: '[sbAutofocus]' })
export class Autofocus {
  readonly sbAutofocus = input.required<boolean>();

  constructor() {
    const { nativeElement } = inject<ElementRef<HTMLElement>>(ElementRef);
    afterNextRender(() => {
      if (this.sbAutofocus()) nativeElement.focus();
    });
  }
}

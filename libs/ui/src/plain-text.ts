import { computed, Directive, input } from '@angular/core';
import { plainText } from '@sitebridge/policy';

/** Shows text from a page, a model or a person. Only on `bdi`, so that its direction cannot reorder the words around it. */
@Directive({ selector: 'bdi[sbText]', host: { '[textContent]': 'shown()' } })
export class PlainText {
  readonly sbText = input.required<string>();
  protected readonly shown = computed(() => plainText(this.sbText()));
}
